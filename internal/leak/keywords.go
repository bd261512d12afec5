package leak

import (
	"iter"
	"strings"

	"github.com/smokegate/smokegate/internal/config"
)

const (
	gramSize   = config.ShortestKeyword
	filterBits = 16
	bucketBits = 10
)

// keywordIndex finds keywords in any letter case. Each is filed under its
// rarest three bytes, so that most of a text costs one table look-up a byte,
// with no look-up waiting on the one before as it would in an automaton.
type keywordIndex struct {
	filter  [1 << filterBits]bool
	buckets [1 << bucketBits][]keyword
}

type keyword struct {
	text string
	// gram is where in text the bytes that it is filed under begin.
	gram    int
	trigger *trigger
}

// hashGram hashes the low three bytes of gram, ignoring letter case.
func hashGram(gram uint32) uint16 {
	const goldenRatio = 0x9E3779B1
	return uint16((gram | 0x202020) * (goldenRatio << 8 & 0xFFFFFFFF) >> (32 - filterBits))
}

func gramAt(text string, i int) uint32 {
	return uint32(text[i]) | uint32(text[i+1])<<8 | uint32(text[i+2])<<16
}

func (x *keywordIndex) add(t *trigger, keywords []string) {
	for _, text := range keywords {
		gram := rarestGram(text)
		hash := hashGram(gramAt(text, gram))
		x.filter[hash] = true
		bucket := &x.buckets[hash>>(filterBits-bucketBits)]
		*bucket = append(*bucket, keyword{text, gram, t})
	}
}

func rarestGram(text string) int {
	// Bytes of source code and prose, from rare to common. The rest are rarer still.
	const byFrequency = "zqjx-k:/wvyb.hg_fmpucdlnorsiate "
	best, lowest := 0, len(byFrequency)*gramSize
	for i := 0; i+gramSize <= len(text); i++ {
		frequency := 0
		for _, c := range []byte(text[i : i+gramSize]) {
			frequency += strings.IndexByte(byFrequency, c)
		}
		if frequency < lowest {
			best, lowest = i, frequency
		}
	}
	return best
}

// hits yields where each keyword in text starts, roughly in order.
func (x *keywordIndex) hits(text string) iter.Seq2[int, *trigger] {
	return func(yield func(int, *trigger) bool) {
		for i := x.next(text, 0); i >= 0; i = x.next(text, i+1) {
			for _, word := range x.buckets[hashGram(gramAt(text, i))>>(filterBits-bucketBits)] {
				if start := i - word.gram; start >= 0 && hasPrefixFold(text[start:], word.text) && !yield(start, word.trigger) {
					return
				}
			}
		}
	}
}

// next returns the first offset from i on that passes the filter, or -1.
func (x *keywordIndex) next(text string, i int) int {
	filter := &x.filter
	for ; i+8 <= len(text); i += 6 {
		b := text[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// One load holds six grams. Spelling them out is twice as fast as a loop.
		switch {
		case filter[hashGram(uint32(word))]:
			return i
		case filter[hashGram(uint32(word>>8))]:
			return i + 1
		case filter[hashGram(uint32(word>>16))]:
			return i + 2
		case filter[hashGram(uint32(word>>24))]:
			return i + 3
		case filter[hashGram(uint32(word>>32))]:
			return i + 4
		case filter[hashGram(uint32(word>>40))]:
			return i + 5
		}
	}
	for ; i+gramSize <= len(text); i++ {
		if filter[hashGram(gramAt(text, i))] {
			return i
		}
	}
	return -1
}
