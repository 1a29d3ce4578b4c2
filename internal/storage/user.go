package storage

import (
	"os"
	"os/user"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// User returns the name by which Hadoop knows whoever runs the job: the first
// part of the Kerberos principal, else HADOOP_USER_NAME, else the login name.
func User(s *settings.Settings) (string, error) {
	if s.Principal != "" {
		name, _, _ := strings.Cut(s.Principal, "@")
		name, _, _ = strings.Cut(name, "/")
		return name, nil
	}
	if name := strings.TrimSpace(os.Getenv("HADOOP_USER_NAME")); name != "" {
		return name, nil
	}
	current, err := user.Current()
	if err != nil {
		return "", failure.New(failure.InvalidJob, "user %d has no name; set HADOOP_USER_NAME", os.Getuid())
	}
	return current.Username, nil
}
