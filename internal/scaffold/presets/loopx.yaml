# LoopX's conventions for sign-offs, RFC pairs and pull request bodies.
preset: loopx

# Folders of your own Rego rules. They apply beside the built-in ones.
policies: [policy]

# `smokegate run --suite full-public` runs LoopX's smokes as they are.
suites:
  full-public:
    scripts: ["examples/**/*-smoke.py"]
    command: [python3]
    transport: inline
    timeout: 360s
