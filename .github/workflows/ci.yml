name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The compilers, linters and Mesa that .ci/run is kept passing with.
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates curl
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run
      - run: ./dev package
      - run: ./dev windows
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            build-package/*.deb
            build-package/*.tar.gz
            build-windows/*.zip
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: build-web/glibview.html
      - uses: actions/upload-artifact@v7
        with:
          name: extension
          path: build-web/glibview.vsix

  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: ./dev run --version
      - run: ./dev test

  windows:
    needs: linux
    runs-on: windows-2022
    timeout-minutes: 20
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: unzip mingw-w64-ucrt-x86_64-mesa
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - name: Check and render the examples with the zip
        env:
          GALLIUM_DRIVER: llvmpipe
        run: |
          unzip -q build-windows/*.zip
          cd glibview-*
          # The runner has no GPU. Windows takes a driver that lies beside the program.
          cp /ucrt64/bin/opengl32.dll /ucrt64/bin/libgallium_wgl.dll .
          ./glibview.exe --version
          ./glibview.exe check examples/*.glib
          ./glibview.exe render examples/oval.glib -o café.png
          test -s café.png

  macos:
    needs: linux
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Build everything, and run the tests that need no GPU
        run: ./dev test -L '^(base|archive|glib|scene|geometry|image|glsl|load|pack|system|output)$'
      - run: ./dev run --version
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: build-web
      - run: ./dev package
      - name: Unpack the app, and start it
        run: |
          ditto -x -k build-package/*.zip unpacked
          plutil -lint unpacked/glibview.app/Contents/Info.plist
          lipo unpacked/glibview.app/Contents/MacOS/glibview -verify_arch arm64 x86_64
          codesign --verify --strict unpacked/glibview.app
          unpacked/glibview.app/Contents/MacOS/glibview --version
      - uses: actions/upload-artifact@v7
        with:
          name: app
          path: build-package/*.zip

  pages:
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_PAGE == 'true'
    needs: linux
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: site
      - run: cp site/glibview.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [linux, ubuntu, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
      - name: Keep the packages as the tag's downloads
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*/* app/* page/* extension/*
