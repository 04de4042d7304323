# For a tag such as v0.2.0: builds the archive, the conda package and the image, tries each of them,
# and drafts a release that has the first two. Started by hand, it only builds and tries them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package dist
      - name: Try it on glibc 2.28, with no root and no network
        run: |
          sudo LABRUN_TEST_ARCHIVE="$(echo "$PWD"/dist/*.tar.xz)" \
            bash tests/install/portable_test.sh "$PWD" "$PWD/build-package"
      - uses: actions/upload-artifact@v4
        with:
          name: archive
          path: dist/*.tar.xz

  conda:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: --channel conda-forge rattler-build
      - name: Build it, and try it in a new environment
        run: >-
          micromamba run --name tools rattler-build build --recipe packaging/conda
          --channel conda-forge --output-dir build-conda
        shell: bash -el {0}
      - uses: actions/upload-artifact@v4
        with:
          name: conda
          path: build-conda/linux-64/*.conda

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: docker build --file Containerfile --tag labrun .
      - run: docker run --rm --network none labrun check lab3/transpose.cu

  publish:
    if: github.ref_type == 'tag'
    needs: [archive, conda, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: test -f "dist/labrun-${GITHUB_REF_NAME#v}-linux-x86_64.tar.xz"
      - name: Draft the release, with the newest section of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { ++section; next } section == 1' CHANGELOG.md >notes.md
          (cd dist && sha256sum labrun-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file notes.md
