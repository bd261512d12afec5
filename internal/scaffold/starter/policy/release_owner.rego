# METADATA
# title: A release has an owner
# description: Someone must answer for each release.
# custom:
#   records: [release_v1]
#   hint: set owner to the team that answers for the release
package release_owner

# With this import, `not` also holds when the field is missing.
import future.keywords.not

# input.record is each object whose schema_version is listed above, at any depth.
deny contains {"msg": "the release has no owner", "path": ["owner"]} if not is_name(input.record.owner)

is_name(value) if {
	is_string(value)
	trim_space(value) != ""
}
