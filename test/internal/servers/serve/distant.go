package main

import (
	"maps"
	"strings"
	"time"

	"github.com/lifeboat-mr/lifeboat/test/internal/servers"
)

// distant returns a site that reaches the same servers over a slow link.
func distant(site servers.Site, dataNodes []string, roundTrip time.Duration) (servers.Site, error) {
	far := maps.Clone(site)
	far["dfs.client.use.datanode.hostname"] = "true"
	targets := dataNodes
	for _, name := range []string{"fs.defaultFS", "fs.s3a.endpoint"} {
		scheme, address, _ := strings.Cut(site[name], "://")
		far[name], targets = scheme+"://"+servers.Relayed(address), append(targets, address)
	}
	for _, target := range targets {
		if _, err := servers.Relay(servers.Relayed(target), target, servers.Delayed(roundTrip)); err != nil {
			return nil, err
		}
	}
	return far, nil
}
