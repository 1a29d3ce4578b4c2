// Package settingstest makes settings for tests.
package settingstest

import (
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// Read returns the settings in c, and ends the test if one is bad.
func Read(t interface{ Fatal(...any) }, c *conf.Conf) *settings.Settings {
	s, err := settings.Read(c)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
