# shellcheck shell=bash
# `need GROUP...` installs the packages of those groups that are missing. macOS has only bash 3.2.

fail() {
    echo "dev: $*" >&2
    exit 1
}

debian_packages() {
    case $1 in
    program)
        echo g++ cmake ninja-build ca-certificates python3 python3-glad libglfw3-dev libtinyobjloader-dev \
            libdeflate-dev libglm-dev libstb-dev libcli11-dev libfmt-dev nlohmann-json3-dev libuv1-dev \
            libutf8proc-dev libyaml-cpp-dev \
            fonts-roboto-unhinted fonts-dejavu-core libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri fontconfig
        ;;
    tests)
        echo libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev glslang-tools locales fonts-droid-fallback
        debian_packages screen
        debian_packages pictures
        ;;
    screen) echo xvfb xauth xdotool x11-apps x11-utils openbox procps imagemagick ;;
    pictures) echo imagemagick ffmpeg ;;
    format) echo clang-format ;;
    lint) echo clang-tidy shellcheck ;;
    clang) echo clang libclang-rt-dev llvm ;;
    from_source) echo dpkg-dev file xz-utils libxrandr-dev libxinerama-dev libxcursor-dev libxi-dev ;;
    browser) echo chromium ;;
    webkit) echo webkit2gtk-driver gstreamer1.0-{gl,libav,plugins-good,plugins-bad} ;;
    fresh) echo debootstrap debian-archive-keyring git ;;
    drivers) echo mesa-vulkan-drivers virgl-server ;;
    windows) echo g++-mingw-w64-x86-64-posix wine wine64 ;;
    esac
}

# What Homebrew lacks, CMake fetches.
homebrew_packages() {
    case $1 in
    program) echo cmake ninja glfw glm fmt cli11 nlohmann-json libdeflate libuv utf8proc yaml-cpp ;;
    tests) echo googletest google-benchmark glslang ffmpeg ;;
    pictures) echo imagemagick ffmpeg ;;
    format) echo clang-format ;;
    lint) echo llvm shellcheck ;;
    esac
}

as_root() {
    if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

install_with_apt() {
    local installed package missing="" available=""
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=" $package"
    done
    # Some releases lack a library, which CMake then fetches. Remembering that saves asking for sudo every time.
    local lacking=${root:?}/.cache/lacking-packages
    [[ -f $lacking ]] && missing=$(tr ' ' '\n' <<<"$missing" | grep -vxFf "$lacking" | xargs || true)
    [[ -n $missing ]] || return 0

    echo "dev: installing with apt: ${missing# }" >&2
    as_root apt-get update -qq || echo "dev: going on with the package lists that apt has" >&2
    for package in $missing; do
        [[ -z $(apt-cache madison "$package") ]] || available+=" $package"
    done
    [[ -n $(apt-cache madison cmake) ]] || fail "apt has no package lists"
    # shellcheck disable=SC2086 # A list.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $available
    for package in $missing; do
        [[ "$available " == *" $package "* ]] && continue
        echo "dev: apt has no $package; going on without it" >&2
        mkdir -p "$root/.cache" && echo "$package" >>"$lacking"
    done
}

install_with_homebrew() {
    command -v brew >/dev/null || fail "install Homebrew first: see https://brew.sh"
    local prefix package missing=""
    prefix=$(brew --prefix)
    PATH=$PATH:$prefix/opt/llvm/bin # For clang-tidy, which Homebrew keeps off the path.
    for package in "$@"; do
        [[ -d $prefix/opt/$package ]] || missing+=" $package"
    done
    [[ -n $missing ]] || return 0
    echo "dev: installing with Homebrew:$missing" >&2
    # shellcheck disable=SC2086 # A list.
    brew install $missing
}

# shellcheck disable=SC2046 # Lists.
need() {
    local group
    if [[ $OSTYPE == darwin* ]]; then
        install_with_homebrew $(for group in "$@"; do homebrew_packages "$group"; done | xargs -n 1 | sort -u) >&2
    elif command -v apt-get >/dev/null; then
        install_with_apt $(for group in "$@"; do debian_packages "$group"; done | xargs -n 1 | sort -u) >&2
    elif ! command -v cmake >/dev/null || ! command -v ninja >/dev/null; then
        fail "there is neither apt nor Homebrew here: install what docs/contributors/building.md lists"
    fi
}
