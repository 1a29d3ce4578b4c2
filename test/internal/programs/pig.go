// Package programs prepares third-party programs for the tests that run them.
package programs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifeboat-mr/lifeboat/test/internal/jars"
	"github.com/lifeboat-mr/lifeboat/test/internal/lifeboat"
)

// Pig returns Apache Pig's jar, and the HADOOP_CLASSPATH that its own launcher would set.
func Pig(t testing.TB) (jar, classPath string) {
	t.Helper()
	folder := jars.Hadoop(t, "pig", "")
	found, _ := filepath.Glob(filepath.Join(folder, "pig-*.jar"))
	if len(found) != 1 {
		t.Fatalf("%s holds %d jars of Pig", folder, len(found))
	}
	missing := filepath.Join(t.TempDir(), "missing.jar")
	classes := jars.Compile(t, lifeboat.Root(t, "test", "internal", "programs", "testdata", "RoaringBitmap.java"))
	// Pig refuses to start without a site file on its class path.
	classes["core-site.xml"] = []byte("<configuration/>")
	if err := os.WriteFile(missing, classes.Jar(t), 0o644); err != nil {
		t.Fatal(err)
	}
	return found[0], folder + "/*:" + missing
}

// PigScript joins, orders and has one job store twice. It reads PigInputs and
// writes PigOutputs, all in the folder that its parameter "dir" names.
const PigScript = `
customers = LOAD '$dir/customers' AS (id:int, name:chararray);
orders = LOAD '$dir/orders' AS (number:int, customer:int, amount:int);
joined = FOREACH (JOIN orders BY customer, customers BY id) GENERATE number, name, amount;
sorted = ORDER joined BY amount DESC, number;
STORE sorted INTO '$dir/sorted';
EXEC;
again = LOAD '$dir/sorted' AS (number:int, name:chararray, amount:int);
SPLIT again INTO large IF amount >= 50, small OTHERWISE;
STORE large INTO '$dir/large';
STORE small INTO '$dir/small' USING PigStorage(',');
`

// PigOutputs are the folders that PigScript stores into.
var PigOutputs = []string{"sorted", "large", "small"}

// PigInputs returns the files that PigScript loads, by name. Some orders have no customer.
func PigInputs() map[string]string {
	var customers, orders strings.Builder
	for id := range 7 {
		fmt.Fprintf(&customers, "%d\tcustomer é%d\n", id, id)
	}
	for number := range 60 {
		fmt.Fprintf(&orders, "%d\t%d\t%d\n", number, number%9, number*37%101)
	}
	return map[string]string{"customers": customers.String(), "orders": orders.String()}
}
