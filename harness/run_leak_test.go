package harness_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/smokegate/smokegate/harness"
)

// hidingPlaces are scripts that go wrong with LINE, a secret amid other text, in the file "out".
var hidingPlaces = []string{
	"exec sh -c 'cat out; exit 1'",
	"exec sh -c 'cat out >&2; exit 1'",
	"exec sh -c 'cat out; kill -9 $$'",
	"exec cat out\n! stdout '_\\w{20}'",
	"exec cat out\ncmp stdout other",
	"exec cat other\ncmp stdout out",
	"exec cat out\npolicy stdout",
	"exec cat out\njson stdout a",
	"exec cat out\ngolden stdout out.txt",
	"golden out.json out.json",
	"json out.json note == other",
	"json out.json absent",
	"capture NOTE out.json note\nexec $NOTE",
	"capture NOTE out.json note\nexists $NOTE",
	"capture NOTE out.json note\nskip $NOTE",
	"exec sh -c 'exit 1' 'LINE'",
	"tag 'LINE'\nneeds 'LINE'\nexec true",
	"transport 'LINE'",
	"'LINE'",
	"exec true\n-- ../LINE --",
	"exec sh -c 'sh -c \"sleep 60; :\" \"$0\" >/dev/null 2>&1 &' 'LINE'",
}

func TestAPlantedSecretReachesNoOutput(t *testing.T) {
	const letters = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnpqrstuvwxyz23456789"
	random, files := rand.New(rand.NewPCG(7, 8)), map[string]string{}
	var secrets []string
	// The padding lays the secret across the places where long text is cut short.
	cuts := []int{40, 80, 120, 200, 1000, 3000}
	for i := range len(cuts) * len(hidingPlaces) {
		secret := make([]byte, 36)
		for at := range secret {
			secret[at] = letters[random.IntN(len(letters))]
		}
		secrets = append(secrets, string(secret))
		pad := func() string { return strings.Repeat(".", cuts[i/len(hidingPlaces)]-15-random.IntN(15)) }
		line := pad() + " ghp" + "_" + string(secret) + " " + pad()
		script := "transport none\n" + hidingPlaces[i%len(hidingPlaces)] + "\n-- out --\nLINE\n-- other --\nother\n-- out.json --\n{\"note\": \"LINE\"}\n"
		files[fmt.Sprint(i, ".txtar")] = strings.ReplaceAll(script, "LINE", line)
	}
	dir := shellProject(t, files)
	for _, update := range []bool{false, true} {
		r := runIn(t, dir, harness.RunOptions{Paths: []string{"."}, Update: update, Jobs: 4})
		if len(r.Scenarios) != len(secrets) {
			t.Fatal(r.Problems)
		}
		for _, format := range []string{"text", "json", "junit", "sarif", "github", "markdown", "html"} {
			var out strings.Builder
			if err := harness.Write(&out, format, r); err != nil {
				t.Fatal(err)
			}
			for i, secret := range secrets {
				if strings.Contains(out.String(), secret[:8]) || strings.Contains(out.String(), secret[28:]) {
					t.Errorf("%s shows the secret of %q", format, hidingPlaces[i%len(hidingPlaces)])
				}
			}
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "golden")); err == nil {
		t.Error("a secret was written to a golden")
	}
}
