package diff

import (
	"cmp"
	"strings"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/document/jsonvalue"
)

// nameOf returns what names v: its key, the key of its list, or the name in a
// pair such as {"name": "API_TOKEN", "value": v}.
func nameOf(v document.Value) string {
	for v.Parent().Kind() == document.Array {
		v = v.Parent()
	}
	if pair := v.Parent(); v.Key().Text() == "value" {
		return cmp.Or(pair.Get("name").Text(), pair.Get("key").Text(), pair.Key().Text())
	}
	return v.Key().Text()
}

// Show returns v as one redacted line of JSON. The key that it stands under can
// be the only sign that it is a secret.
func Show(v document.Value, key string, redact func(string) string) string {
	label := jsonvalue.Quote(key) + ": "
	return strings.TrimPrefix(redact(label+jsonvalue.Printer{}.Print(v)), label)
}

// LostSecretName returns the name that marks a value at path as a secret, if the
// path does not end with that name; and otherwise "". Taken out of its document,
// such a value looks harmless. whole is text, parsed.
func LostSecretName(whole document.Value, text, path string, redact func(string) string) string {
	for _, value := range jsonvalue.Locate(whole, text, path) {
		if name := nameOf(value); !strings.HasSuffix(path, name) && Show(value, name, redact) != Show(value, "", redact) {
			return name
		}
	}
	return ""
}
