package servers

import (
	"bytes"
	"io"
	"net"
	"time"
)

// RelayHost is a second loopback address. A DataNode tells clients its own port, so only a
// host name can lead them to a relay: this one, as dfs.datanode.hostname.
const RelayHost = "127.0.0.2"

// Relayed returns the same port on RelayHost.
func Relayed(address string) string { return net.JoinHostPort(RelayHost, Port(address)) }

// Relay listens on an address, and gives carry each client with a new connection to target.
// Both are closed when it returns.
func Relay(address, target string, carry func(client, server net.Conn)) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				if server, err := net.Dial("tcp", target); err == nil {
					defer server.Close()
					carry(client, server)
				}
			}()
		}
	}()
	return listener, nil
}

// Join copies requests to a server and answers to its client, until either ends.
func Join(client, server io.WriteCloser, requests, answers io.Reader) {
	go func() {
		_, _ = io.Copy(server, requests)
		server.Close()
	}()
	_, _ = io.Copy(client, answers)
}

// Delayed carries a connection as a long link would, with one round trip to open it.
func Delayed(roundTrip time.Duration) func(client, server net.Conn) {
	return func(client, server net.Conn) {
		time.Sleep(roundTrip)
		requests, answers := late(client, roundTrip/2), late(server, roundTrip/2)
		defer requests.Close()
		defer answers.Close()
		Join(client, server, requests, answers)
	}
}

func late(from io.Reader, by time.Duration) io.ReadCloser {
	type chunk struct {
		due  time.Time
		data []byte
	}
	// 2 MiB one way is what Linux's largest default send buffer, 4 MiB, allows for a round trip.
	const chunkSize = 64 << 10
	travelling := make(chan chunk, 2<<20/chunkSize)
	go func() {
		defer close(travelling)
		for buffer := make([]byte, chunkSize); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			travelling <- chunk{time.Now().Add(by), bytes.Clone(buffer[:n])}
		}
	}()
	arrived, arriving := io.Pipe()
	go func() {
		defer arriving.Close()
		for c := range travelling {
			time.Sleep(time.Until(c.due))
			_, _ = arriving.Write(c.data) // Once the reader has gone, the rest is dropped.
		}
	}()
	return arrived
}
