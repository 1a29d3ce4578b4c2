//go:build hadoop && long

package releases_test

const thorough = true

var pairs, pairsOnS3, pairsWithKerberos = allPairs, allPairs, allPairs
