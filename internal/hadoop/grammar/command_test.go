package grammar

import "testing"

func TestIsStreamingJar(t *testing.T) {
	for name, want := range map[string]bool{
		"hadoop-streaming.jar":                              true,
		"/opt/hadoop/tools/lib/hadoop-streaming-3.3.6.jar":  true,
		"hdfs:///apps/hadoop-streaming-3.1.1.7.1.9-387.jar": true,
		"/usr/lib/hadoop/hadoop-streaming*.jar":             true,
		"/usr/lib/hadoop/hadoop-streaming-*.jar":            true,
		"hadoop-streaming-formats.jar":                      false,
		"hadoop-streaming/etl.jar":                          false,
		"my-hadoop-streaming.jar":                           false,
		"hadoop-streaming-3.3.6":                            false,
	} {
		if got := IsStreamingJar(name); got != want {
			t.Errorf("IsStreamingJar(%q) = %t", name, got)
		}
	}
}
