# `goreleaser release --snapshot --clean` builds everything into dist/, and publishes nothing.
version: 2
project_name: focus-guard

before:
  hooks:
    - bash .ci/completions
    - bash .ci/marketplace marketplace

builds:
  - &program
    id: fg
    main: ./cmd/fg
    binary: fg
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
  - <<: *program
    id: focus-guard
    main: ./cmd/focus-guard
    binary: focus-guard

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - README.zh.md
      - docs
      - completions
      - { src: marketplace, dst: . }

nfpms:
  - formats: [deb, rpm]
    description: A guard for AI coding agents
    maintainer: The FocusGuard maintainers
    license: MIT
    recommends: [git]
    # On some systems /usr/bin/fg belongs to the shell, so only focus-guard goes on the PATH.
    bindir: /usr/lib/focus-guard
    contents:
      - { src: ../lib/focus-guard/focus-guard, dst: /usr/bin/focus-guard, type: symlink }
      - { src: completions/focus-guard.bash, dst: /usr/share/bash-completion/completions/focus-guard }
      - { src: completions/focus-guard.fish, dst: /usr/share/fish/vendor_completions.d/focus-guard.fish }
      - { src: completions/focus-guard.zsh, dst: /usr/share/zsh/vendor-completions/_focus-guard, packager: deb }
      - { src: completions/focus-guard.zsh, dst: /usr/share/zsh/site-functions/_focus-guard, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/focus-guard/copyright }

checksum:
  name_template: checksums.txt

snapshot:
  version_template: 0.3.0-snapshot

release:
  disable: true
