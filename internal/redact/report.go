package redact

import (
	"reflect"

	"github.com/smokegate/smokegate/internal/report"
)

// Report redacts every string of rep in place. It finds them by reflection, so
// that a field added to the report cannot be forgotten.
func (r *Redactor) Report(rep *report.Report) {
	walker{redactor: r}.walk(reflect.ValueOf(rep))
}

type walker struct {
	redactor *Redactor
}

func (w walker) walk(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(w.redactor.Text(value.String()))
	case reflect.Pointer:
		w.walk(value.Elem())
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			w.walk(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				w.walk(field)
			}
		}
	}
}
