project:
  roots:
    - policies
rules:
  idiomatic:
    # smokegate finds the rules by walking packages; nothing is built into a bundle.
    no-defined-entrypoint:
      level: ignore
  imports:
    unresolved-reference:
      level: error
      except-paths:
        # JSON tables, which Regal does not read.
        - data.smokegate.records
        - data.smokegate.records.*
  style:
    rule-length:
      level: error
      # A table of cases is one long rule.
      max-test-rule-length: 120
