package hdfs

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	gohdfs "github.com/colinmarc/hdfs/v2"
	"github.com/colinmarc/hdfs/v2/hadoopconf"
	krb "github.com/jcmturner/gokrb5/v8/client"

	"github.com/lifeboat-mr/lifeboat/internal/report/failure"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
	"github.com/lifeboat-mr/lifeboat/internal/storage/kerberos"
	"github.com/lifeboat-mr/lifeboat/internal/storage/outage"
)

const nameNodePrincipal = "dfs.namenode.kerberos.principal"

// keyLifetime is well inside the ten hours for which DataNodes honour a key for
// encrypted transfers. A client fetches that key only once.
const keyLifetime = 2 * time.Hour

// A session holds the connections to a cluster. Open files spread over its lines, and all else takes the first.
type session struct {
	job                  *settings.Settings
	addresses            []string
	nameNodes, dataNodes outage.Dialer

	lines [maxLines]line

	mu       sync.Mutex
	kerberos *krb.Client
	// clients includes those that have expired, which hold the leases of open files.
	clients []*gohdfs.Client
	closed  bool
}

func newSession(job *settings.Settings, s clusterSettings) *session {
	return &session{
		job:       job,
		addresses: s.nameNodes,
		nameNodes: outage.Dialer{Connect: s.connectTimeout, Silence: s.nameNodeTimeout},
		dataNodes: outage.Dialer{Connect: s.connectTimeout, Silence: s.dataNodeTimeout},
	}
}

func (s *session) client() (*gohdfs.Client, error) { return s.clientOn(&s.lines[0]) }

func (s *session) clientOn(l *line) (*gohdfs.Client, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if l.client != nil && (l.expiry.IsZero() || time.Now().Before(l.expiry)) {
		return l.client, nil
	}
	options, err := s.options()
	if err != nil {
		return nil, err
	}
	options.DatanodeDialFunc = l.dialDataNode(&s.dataNodes)
	client, err := gohdfs.NewClient(options)
	if err != nil {
		return nil, err
	}
	// The client caches these without a lock, so fetch them before it is shared.
	defaults, err := client.ServerDefaults()
	if err != nil {
		client.Close()
		// A NameNode's refusal carries no call number, which the client reports in these words.
		if options.KerberosClient == nil && strings.Contains(err.Error(), "unexpected sequence number") {
			return nil, failure.New(failure.LoginRefused,
				"the NameNode refused a login without Kerberos; give the cluster's site files, and a principal with its keytab")
		}
		return nil, err
	}
	if defaults.EncryptDataTransfer {
		l.expiry = time.Now().Add(keyLifetime)
	}
	l.client, s.clients = client, append(s.clients, client)
	return client, nil
}

func (s *session) options() (options gohdfs.ClientOptions, err error) {
	site := hadoopconf.HadoopConf{}
	for _, name := range []string{
		"hadoop.security.authentication", "dfs.client.use.datanode.hostname",
		"dfs.data.transfer.protection", "dfs.encrypt.data.transfer",
	} {
		site[name] = strings.ToLower(strings.Join(s.job.Strings(name), ","))
	}
	site[nameNodePrincipal] = strings.TrimSpace(s.job.Get(nameNodePrincipal, ""))
	options = gohdfs.ClientOptionsFromConf(site)
	options.Addresses = s.addresses
	options.NamenodeDialFunc = s.nameNodes.DialContext
	// DatanodeRecovery stays off: real DataNodes refuse the client's way of
	// rebuilding a pipeline, so the writer recovers by itself.
	if options.KerberosClient == nil {
		options.User, err = storage.User(s.job)
		return options, err
	}
	if options.KerberosServicePrincipleName == "" {
		return options, failure.New(failure.InvalidJob, "the cluster uses Kerberos, but %s is not set", nameNodePrincipal)
	}
	if s.kerberos == nil {
		if s.kerberos, err = kerberos.Login(s.job); err != nil {
			return options, err
		}
	}
	login := s.kerberos
	options.Addresses = withoutAliases(login, options.KerberosServicePrincipleName, s.addresses)
	options.KerberosClient = login
	options.NamenodeDialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := s.nameNodes.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &protectedConn{Conn: conn, kerberos: login, least: leastProtection(s.job.Conf)}, nil
	}
	return options, nil
}

// withoutAliases replaces a NameNode's host by its IP address if the KDC knows no
// principal under that name, as with a CNAME or a Kubernetes Service. From an
// address the client looks up the host's real name, as Hadoop's always does.
func withoutAliases(login *krb.Client, principal string, addresses []string) []string {
	addresses = slices.Clone(addresses)
	for i, address := range addresses {
		host, port, _ := net.SplitHostPort(address)
		if !strings.Contains(principal, "_HOST") || net.ParseIP(host) != nil {
			continue
		}
		if _, _, err := login.GetServiceTicket(strings.ReplaceAll(principal, "_HOST", host)); err != nil {
			if resolved, err := net.ResolveIPAddr("ip", host); err == nil {
				addresses[i] = net.JoinHostPort(resolved.String(), port)
			}
		}
	}
	return addresses
}

func (s *session) close() {
	s.nameNodes.Close()
	s.dataNodes.Close()
	// A call that was abandoned may still be dialling, with a lock held.
	go func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.closed = true
		for _, client := range s.clients {
			client.Close()
		}
		if s.kerberos != nil {
			s.kerberos.Destroy()
		}
		s.clients, s.kerberos = nil, nil
	}()
}

// interruptibly runs a call of the client, which knows no contexts. If ctx ends
// first the call goes on alone, so it must share nothing with its caller.
func interruptibly[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var zero T
	if ctx.Err() != nil {
		return zero, context.Cause(ctx)
	}
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := call()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		return zero, context.Cause(ctx)
	}
}
