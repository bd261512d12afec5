package view

import (
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/smokegate/smokegate/internal/document"
)

// BuildShape returns an object that names the type of each member that v sees.
func (v *View) BuildShape(record document.Value) *ast.Term {
	var members [][2]*ast.Term
	for key, member := range record.Members() {
		if v.Field(key.Text()) != nil {
			members = append(members, ast.Item(ast.StringTerm(key.Text()), ast.StringTerm(shapeOf(member))))
		}
	}
	return ast.ObjectTerm(members...)
}

// AppendShapeKey is AppendKey for BuildShape.
func (v *View) AppendShapeKey(key []byte, record document.Value) []byte {
	for name, member := range record.Members() {
		if v.Field(name.Text()) != nil {
			key = appendText(appendText(key, name.Text()), shapeOf(member))
		}
	}
	return key
}

func shapeOf(value document.Value) string {
	switch kind := value.Kind(); {
	case kind == document.String && strings.TrimSpace(value.Text()) == "":
		return "blank"
	case kind == document.Array:
		return listShape(value)
	default:
		return kind.String()
	}
}

func listShape(list document.Value) string {
	texts, objects := 0, 0
	for _, element := range list.Elements() {
		if element.Kind() == document.Object {
			objects++
		} else if strings.TrimSpace(element.Text()) != "" && element.Kind() == document.String {
			texts++
		}
	}
	switch list.Len() {
	case 0:
		return "empty"
	case texts:
		return "strings"
	case objects:
		return "objects"
	default:
		return "array"
	}
}
