package redact

import (
	"reflect"
	"strings"

	"github.com/smokegate/smokegate/internal/document"
	"github.com/smokegate/smokegate/internal/leak"
	"github.com/smokegate/smokegate/internal/report"
)

// Report redacts every string of rep in place. It finds them by reflection, so
// that a field added to the report cannot be forgotten. A field named Pointer
// stays a JSON Pointer.
func (r *Redactor) Report(rep *report.Report) {
	w := walker{Redactor: r, redacted: map[string]string{}, pointerFields: map[reflect.Type][]bool{}}
	w.walk(reflect.ValueOf(rep), false)
}

// maxRemembered bounds the strings that a walk remembers. Those that findings
// repeat, such as rules, messages and hints, come early.
const maxRemembered = 4096

type walker struct {
	*Redactor
	redacted      map[string]string
	pointerFields map[reflect.Type][]bool
}

// walk redacts value, which can be set unless it is a pointer.
func (w walker) walk(value reflect.Value, isPointer bool) {
	switch value.Kind() {
	case reflect.String:
		if isPointer {
			value.SetString(w.pointer(value.String()))
		} else {
			value.SetString(w.text(value.String()))
		}
	case reflect.Pointer:
		w.walk(value.Elem(), isPointer)
	case reflect.Interface:
		if !value.IsNil() {
			value.Set(w.copyOf(value.Elem()))
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			w.walk(value.Index(i), isPointer)
		}
	case reflect.Struct:
		for i, isPointer := range w.pointerFieldsOf(value.Type()) {
			// The exported fields of an embedded struct can be set even if it cannot.
			if field := value.Field(i); field.CanSet() || field.Kind() == reflect.Struct {
				w.walk(field, isPointer)
			}
		}
	case reflect.Map:
		if !value.IsNil() {
			redacted := reflect.MakeMapWithSize(value.Type(), value.Len())
			for key, element := range value.Seq2() {
				redacted.SetMapIndex(w.copyOf(key), w.copyOf(element))
			}
			value.Set(redacted)
		}
	}
}

func (w walker) copyOf(value reflect.Value) reflect.Value {
	settable := reflect.New(value.Type()).Elem()
	settable.Set(value)
	w.walk(settable, false)
	return settable
}

func (w walker) pointerFieldsOf(structType reflect.Type) []bool {
	fields, ok := w.pointerFields[structType]
	if !ok {
		for field := range structType.Fields() {
			fields = append(fields, strings.HasSuffix(strings.TrimSuffix(field.Name, "s"), "Pointer"))
		}
		w.pointerFields[structType] = fields
	}
	return fields
}

func (w walker) text(text string) string {
	if text == "" {
		return ""
	}
	redacted, ok := w.redacted[text]
	if !ok {
		if redacted = w.Text(text); len(w.redacted) < maxRemembered {
			w.redacted[text] = redacted
		}
	}
	return redacted
}

// pointer redacts each key of a JSON Pointer by itself, since the whole may
// look like a path. Only what any text is searched for goes from the whole.
func (w walker) pointer(pointer string) string {
	if !strings.HasPrefix(pointer, "/") {
		return w.text(pointer)
	}
	var out strings.Builder
	out.Grow(len(pointer))
	for step := range strings.SplitSeq(pointer[1:], "/") {
		key := strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		out.WriteString(document.PointerStep(w.text(key)))
	}
	redacted := w.mask(out.String(), leak.Text)
	if !strings.HasPrefix(redacted, "/") {
		return "/" + redacted
	}
	return redacted
}
