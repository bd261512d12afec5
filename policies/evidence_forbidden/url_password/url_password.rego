# METADATA
# title: No passwords in URLs
# description: >-
#   A URL gets copied into logs, issues and shell histories together with the password in
#   it. No audience allows one.
# custom:
#   records: [smokegate_leak_v1]
#   hint: change the password, and pass it apart from the URL
package evidence_forbidden.url_password

deny contains "a password in a URL" if input.record.kind == "url_password"
