# METADATA
# title: No private keys
# description: >-
#   A private key gives its owner's identity to every reader. The opening line and some of
#   the key are enough to report it. No audience allows one.
# custom:
#   records: [smokegate_leak_v1]
#   hint: replace the key, and keep the new one out of the project
package evidence_forbidden.private_key

deny contains "a private key" if input.record.kind == "private_key"
