package policy

import (
	"sync"

	"github.com/smokegate/smokegate/internal/policy/view"
)

// The bounds of a memo. Longer or further keys rarely repeat.
const (
	maxMemoKey     = 512
	maxMemoAnswers = 4096
)

// memo remembers a batch's answers for one record type. Rules are pure, so the
// same view of the input gives the same answer.
type memo struct {
	*batch
	mutex   sync.RWMutex
	answers map[string][]Verdict
}

func newMemo(b *batch) *memo { return &memo{batch: b, answers: map[string][]Verdict{}} }

func memorable(reads view.Reads) bool {
	input := reads.Input
	return !reads.File && input.Narrow() && input.Field("parent") == nil && input.Field("pointer") == nil && input.Field("record").Flat()
}

// key appends all that the batch sees of a record, or reports that it is too much.
func (m *memo) key(key []byte, record Record, labels *view.View, audience Audience) ([]byte, bool) {
	input, fits := m.reads().Input, true
	key = append(append(key, audience...), 0)
	if seen := input.Field("record"); seen != nil {
		key, fits = seen.AppendKey(key, record.Value, maxMemoKey)
	}
	if input.Field("labels") != nil && fits {
		key, fits = labels.AppendKey(key, record.Value, maxMemoKey)
	}
	if seen := input.Field("shape"); seen != nil && fits {
		key = seen.AppendShapeKey(key, record.Value)
	}
	return key, fits
}

func (m *memo) recall(key []byte) ([]Verdict, bool) {
	m.mutex.RLock()
	defer m.mutex.RUnlock()
	verdicts, known := m.answers[string(key)]
	return verdicts, known
}

func (m *memo) keep(key []byte, verdicts []Verdict) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.answers) < maxMemoAnswers {
		m.answers[string(key)] = verdicts
	}
}
