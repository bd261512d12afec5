package sweep_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/sweep"
)

func TestDiscoverMergesSuitesOverridesAndScripts(t *testing.T) {
	cfg, err := config.Parse(t.TempDir(), []byte(`
suites:
  fleet:
    scripts: ["./tests/**/*.sh", "scenarios/b.txtar", "gone/*"]
    exclude: ["tests/lib/*"]
    transport: none
    covers: ["src/**"]
    tags: [fleet]
    overrides:
      - {scripts: ["tests/deep/*"], tags: [slow], covers: ["deep/*"]}
`))
	if err != nil {
		t.Fatal(err)
	}
	inventory, err := sweep.Discover(cfg, sweep.Selection{Everything: true, FS: fstest.MapFS{
		"scenarios/a.TXTAR":   {Data: []byte("transport none inline\nexec true\n")},
		"scenarios/b.txtar":   {Data: []byte("covers b.go\ntag own\nexec true\n")},
		"scenarios/notes.txt": {},
		"tests/one.sh":        {},
		"tests/deep/two.sh":   {},
		"tests/lib/shared.sh": {},
	}})
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, e := range inventory.Entries {
		fmt.Fprintf(&got, "%s %q %v %v\n", e.ID, e.Suite, e.Covers, e.Tags)
	}
	for _, warning := range inventory.Warnings {
		fmt.Fprintln(&got, warning.Message)
	}
	const want = `scenarios/a.TXTAR#inline "" [] []
scenarios/a.TXTAR#none "" [] []
scenarios/b.txtar "fleet" [b.go src/**] [fleet own]
tests/deep/two.sh "fleet" [deep/* src/**] [fleet slow]
tests/one.sh "fleet" [src/**] [fleet]
"gone/*" in suite fleet matches no script
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got.String(), want)
	}
}
