- insert:
    - id: focus-guard
      name: "@focus-guard/cli"
