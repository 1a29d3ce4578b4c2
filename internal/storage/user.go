package storage

import (
	"os"
	"os/user"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
)

// User returns the name by which Hadoop knows whoever runs the job: the first
// part of the Kerberos principal, else HADOOP_USER_NAME, else the login name.
func User(c *conf.Conf) (string, error) {
	if principal := strings.TrimSpace(c.Get(conf.KerberosPrincipal, "")); principal != "" {
		name, _, _ := strings.Cut(principal, "@")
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
