//go:build hadoop && !long

package releases_test

// thorough is false where CI leaves out a scenario that another pair or client covers.
const thorough = false

var (
	// pairs are the oldest and the newest. The other suites run on the stock pair.
	pairs             = []pair{allPairs[0], allPairs[len(allPairs)-1]}
	pairsOnS3         = []pair{stock}
	pairsWithKerberos []pair
)
