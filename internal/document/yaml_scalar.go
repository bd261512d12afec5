package document

import (
	"math/big"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

var coreNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?)([0-9]*)(?:\.([0-9]*))?([eE][-+]?[0-9]+)?$`)
})

// resolveScalar types a scalar by YAML 1.2's core schema. The library's own
// resolver rounds long integers and keeps some of YAML 1.1. JSON has no .inf
// and .nan, so those stay strings.
func resolveScalar(n *yaml.Node) (Kind, string) {
	tagged := n.Style&yaml.TaggedStyle != 0
	typedByTag := tagged && (n.Tag == "!!int" || n.Tag == "!!float" || n.Tag == "!!bool" || n.Tag == "!!null")
	if n.Style != 0 && !typedByTag {
		return String, n.Value
	}
	switch n.Value {
	case "", "~", "null", "Null", "NULL":
		return Null, "null"
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool, strings.ToLower(n.Value)
	}
	if number, ok := asJSONNumber(n.Value); ok {
		return Number, number
	}
	return String, n.Value
}

func asJSONNumber(text string) (string, bool) {
	if !strings.ContainsAny(text[:1], "+-.0123456789") {
		return "", false
	}
	if (strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o")) && !strings.Contains(text, "_") {
		integer, ok := new(big.Int).SetString(text, 0)
		return integer.String(), ok
	}
	parts := coreNumber().FindStringSubmatch(text)
	if parts == nil || parts[2] == "" && parts[3] == "" {
		return "", false
	}
	sign, whole, fraction, exponent := strings.TrimPrefix(parts[1], "+"), strings.TrimLeft(parts[2], "0"), parts[3], parts[4]
	if whole == "" {
		whole = "0"
	}
	if fraction != "" {
		fraction = "." + fraction
	}
	return sign + whole + fraction + exponent, true
}
