package redact

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/leak"
)

// Pieces of leaks side by side must not become a leak once a neighbour is taken out.
func TestRedactionLeavesNothingToFind(t *testing.T) {
	pieces := strings.Split(spell(`ºtoken ºline password token api_key Bearer Basic = : := " ' \" \ \n / // /home /Users C:\ jkim hunter2x x.txt /tmp .. ~ `+
		`https:// file:// @ 10.0.0.5 localhost .internal docs [::1] fd12:3::1 %2F %3D \u002f -----BEGIN PRIVATE KEY----- -----END [ ] < > $ { } & , + - curl -u /elsewhere/project`), " ")
	pieces = append(pieces, " ", " ", "\n", "\x1b[1m", "é")
	redactor, scanner := newRedactor("/elsewhere/project"), leak.New(config.Evidence{})
	random := rand.New(rand.NewPCG(5, 6))
	failures := 0
	for range 300000 {
		var text strings.Builder
		for range 1 + random.IntN(10) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if redacted := redactor.Text(text.String()); len(scanner.Scan("", redacted, leak.Projection)) > 0 {
			if failures++; failures < 25 { t.Errorf("%q became %q", text.String(), redacted) }
		}
	}
	if failures > 0 { t.Error(failures) }
}
