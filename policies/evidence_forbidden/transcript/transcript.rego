# METADATA
# title: No transcripts
# description: >-
#   A chat, a transcript or an agent's trajectory quotes people and tasks that never agreed
#   to be published. No audience allows it.
# custom:
#   records: [smokegate_material_v1]
#   hint: keep a reference and a short summary in place of the conversation
package evidence_forbidden.transcript

import data.smokegate.material

deny contains "a transcript" if material.holds("transcript")
