package storage

import (
	"cmp"
	"os"
	"os/user"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
)

// User returns the name by which Hadoop knows whoever runs the job: HADOOP_PROXY_USER,
// else the user of the Kerberos login, else HADOOP_USER_NAME, else the login name.
func User(s *settings.Settings) (string, error) {
	variable := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	if name := cmp.Or(variable("HADOOP_PROXY_USER"), kerberos.User(s), variable("HADOOP_USER_NAME")); name != "" {
		return name, nil
	}
	current, err := user.Current()
	if err != nil {
		return "", failure.New(failure.InvalidJob, "user %d has no name; set HADOOP_USER_NAME", os.Getuid())
	}
	return current.Username, nil
}
