# shellcheck shell=bash
# The Debian packages that the project needs, and what the scripts share.  Sourced, from the top of
# the source tree.

# shellcheck disable=SC2034
{
    BUILD_PACKAGES=(gcc libc6-dev make zlib1g-dev libarchive-dev libssl-dev libexpat1-dev libjansson-dev libyaml-dev
        libdeflate-dev libzstd-dev liblzma-dev libxxhash-dev libseccomp-dev)
    RUN_PACKAGES=(bubblewrap g++ python3) # for judge
    OPTIONAL_PACKAGES=(libisal-dev) # not built for every architecture
    TEST_PACKAGES=(bsdutils bzip2 git jq libarchive-tools libxml2-utils p7zip-full perl procps python3-yaml strace unzip
        util-linux xz-utils zip zstd)
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

install_packages() {
    local package missing=() wanted=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. You need your system's equivalents of: $*" >&2
        return
    fi
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing missing Debian packages: ${missing[*]}" >&2
    as_root apt-get update -qq
    for package in "${missing[@]}"; do
        if [[ " ${OPTIONAL_PACKAGES[*]} " != *" $package "* ]] || apt-cache show "$package" >/dev/null 2>&1; then
            wanted+=("$package")
        fi
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${wanted[@]}"
}

# Builds in the source tree, keeping the options of an earlier ./configure.
build() {
    if [[ ! -f Makefile ]]; then
        ./configure --quiet
    elif [[ Makefile.in -nt Makefile || configure -nt Makefile ]]; then
        ./config.status --quiet --recheck && ./config.status --quiet
    fi
    make -s -j"$(nproc)"
}
