package router

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/local"
)

// A resolver reads paths as Hadoop's Path and FileSystem classes do.
type resolver struct {
	settings *settings.Settings
	home     storage.Path // the root of the default file system
	mappings []Mapping
}

func newResolver(s *settings.Settings) (*resolver, error) {
	r := &resolver{settings: s, home: local.Path("/")}
	if name := strings.TrimSpace(s.Get(conf.DefaultFS, "")); name != "" && name != "local" {
		// Hadoop still reads a bare host:port as a NameNode.
		if !strings.Contains(name, "/") {
			name = "hdfs://" + name
		}
		home, err := split(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", conf.DefaultFS, err)
		}
		if home.Scheme == "" {
			return nil, failure.New(failure.InvalidJob, "%s is %q, which has no scheme", conf.DefaultFS, name)
		}
		r.home = storage.Path{Scheme: home.Scheme, Authority: home.Authority, Name: "/"}
	}
	var err error
	r.mappings, err = r.readMappings(s.PathMappings)
	return r, err
}

// Resolve implements storage.FS.
func (r *resolver) Resolve(name string) (storage.Path, error) {
	p, err := r.qualify(name)
	if err != nil {
		return storage.Path{}, err
	}
	for _, m := range r.mappings {
		if rest, ok := canonical(p).Rel(canonical(m.From)); ok {
			return m.To.Join(rest), nil
		}
	}
	return p, nil
}

// qualify fills in what name leaves out.
func (r *resolver) qualify(name string) (storage.Path, error) {
	p, err := split(name)
	if err != nil {
		return storage.Path{}, err
	}
	if p.Scheme == "" {
		p.Scheme = r.home.Scheme
	}
	if p.Authority == "" && p.Scheme == r.home.Scheme {
		p.Authority = r.home.Authority
	}
	if p.Scheme == local.Scheme {
		if p.Authority != "" && p.Authority != "localhost" {
			return storage.Path{}, failure.New(failure.InvalidJob,
				"%s names the host %q; a local path starts with file:/// or one slash", name, p.Authority)
		}
		p.Authority = ""
	}
	if !path.IsAbs(p.Name) {
		dir, err := r.workingDir()
		if err != nil {
			return storage.Path{}, fmt.Errorf("resolve %s: %w", name, err)
		}
		p.Name = dir + "/" + p.Name
	}
	p.Name = path.Clean(p.Name)
	return p, nil
}

func (r *resolver) workingDir() (string, error) {
	if r.home.Scheme == local.Scheme {
		return os.Getwd()
	}
	user, err := storage.User(r.settings)
	return path.Join("/", r.settings.Get("dfs.user.home.dir.prefix", "/user"), user), err
}

// split takes name apart. Any of the parts may be missing, and Name may be relative.
func split(name string) (storage.Path, error) {
	if name == "" {
		return storage.Path{}, failure.New(failure.InvalidJob, "a path is empty")
	}
	p := storage.Path{Name: name}
	if scheme, rest, ok := strings.Cut(name, ":"); ok && !strings.Contains(scheme, "/") {
		if scheme == "" || !strings.HasPrefix(rest, "/") {
			return storage.Path{}, failure.New(failure.InvalidJob,
				"%q is not a path: a scheme must be followed by a slash, and a relative name with a colon must start with ./", name)
		}
		p.Scheme, p.Name = strings.ToLower(scheme), rest
	}
	if rest, ok := strings.CutPrefix(p.Name, "//"); ok && rest != "" {
		p.Authority, rest, _ = strings.Cut(rest, "/")
		p.Name = "/" + rest
	}
	// The path is not repeated, since it would end up in logs and status.
	if login, _, ok := strings.Cut(p.Authority, "@"); ok && strings.Contains(login, ":") ||
		strings.HasPrefix(p.Scheme, "s3") && strings.Contains(p.Authority, ":") {
		return storage.Path{}, failure.New(failure.InvalidJob,
			"a %s: path holds a login or a port; give those as properties", p.Scheme)
	}
	return p, nil
}
