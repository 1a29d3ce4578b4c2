package schedule

import (
	"testing"

	"github.com/lifeboat-mr/lifeboat/internal/proptest"
)

func TestMain(m *testing.M) { proptest.Main(m) }
