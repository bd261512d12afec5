package docs

import (
	"testing"
	"testing/fstest"

	"github.com/smokegate/smokegate/internal/config"
)

// reach returns how far the first failing link of page gets, or "" if all arrive.
func reach(t *testing.T, page string) string {
	t.Helper()
	cfg := config.Default("")
	cfg.Docs.SitePrefixes = []string{"/site/"}
	site := &Site{
		Files: fstest.MapFS{
			"docs/page.md": {Data: []byte(page + "\n\n# Here\n")}, "docs/中 文.md": {Data: []byte("# 第一步\n")}, "docs/100%.md": {},
			"docs/ignored.md": {}, "README.md": {Data: []byte("# Start\n")}, "src/main.go": {},
		},
		Published: []string{"README.md", "docs/100%.md", "docs/page.md", "docs/中 文.md", "sparse/a.md", "src/main.go"},
		Sparse:    []string{"sparse/a.md"},
		Config:    cfg,
		Name:      func(path string) string { return path },
	}
	facts, err := site.Facts("docs/page.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range facts {
		if reaches, ok := each.Fields["reaches"].(string); ok {
			return reaches
		}
	}
	return ""
}

func TestLinksResolveAsOnGitHub(t *testing.T) {
	for want, targets := range map[string][]string{
		"": {
			"", "#", "#top", "#Here", "#user-content-here", "./中%20文.md#第一步", "中%20文.md#%E7%AC%AC%E4%B8%80%E6%AD%A5", "100%.md", "100%25.md",
			"/README.md#start", "../#start", "../src/", "../src/main.go#L3-L9", "../README.md?plain=1#L2", "../../../issues/1",
			"mailto:a@example.com", "//example.com/a", "HTTPS://example.com", "{{site.url}}/a", "/site/a/", "../sparse/a.md#b",
		},
		"nothing":    {"README.md", "/page.md", "ignored.md", "page.md/a", "www.example.com", "page"},
		"other_case": {"../readme.md", "../Docs/page.md"},
		"outside":    {"../../a.md", "../../../a.md"},
		"page":       {"#there", "中%20文.md#第二步", "../#here", "../src#a"},
	} {
		for _, target := range targets {
			if got := reach(t, "[a]("+target+")"); got != want {
				t.Errorf("%q reaches %q, want %q", target, got, want)
			}
		}
	}
}

func TestAMentionIsFoundHoweverItIsSpelt(t *testing.T) {
	names := []string{"My_Plan & co.md", "#第一步-a"}
	for text, want := range map[string]bool{
		"[a](<My_Plan & co.md>)": true, `[a](My\_Plan%20&amp;%20co.md)`: true, "[a](b.md#%e7%ac%ac一步-A)": true, "[a](Plan.md#第二步)": false,
	} {
		if mentions("First line\n"+text, names) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzLinks(f *testing.F) {
	f.Add("[a](../%2e%2E/%00#%ff) <img src=' /docs//page.md?#'>")
	f.Add("[a](中%20文.md#第一步) ![b](/../src)")
	f.Fuzz(func(t *testing.T, page string) { reach(t, page) })
}
