#!/usr/bin/env bash
# Makes a movie from a folder of numbered PNGs, with the settings of `simfrost-render --out x.mov`.
# It keeps to bash 3.2 and POSIX tools, which is what macOS has.
set -euo pipefail
export LC_ALL=C

readonly USAGE='usage: mkmovie.sh [--fps F] [--hold S] FRAMES_DIR [MOVIE]
MOVIE ends in .mov, .mp4 or .webm (default SimFrost.mov). F is the rate that the frames hold,
or else 25. S is extra seconds on the last frame. Transparent frames keep their alpha in a .mov or a .webm.'

# Names are the user's text, so their control characters are not passed to the terminal.
say() { printf '%s' "$*" | tr '\000-\011\013-\037\177' '?' >&2; echo >&2; }
fail() { say "error: $*"; exit 1; }
misused() { say "error: $*"; say "$USAGE"; exit 2; }

# The number may be a ratio, such as 30000/1001.
is_between() {
  [[ $1 =~ ^([0-9]+\.?[0-9]*|\.[0-9]+|[0-9]+/[1-9][0-9]*)$ ]] &&
    awk "BEGIN { exit !($1 >= $2 && $1 <= $3) }"
}

# An absolute path cannot be taken for an option.
absolute() { case $1 in /*) printf '%s' "$1" ;; *) printf '%s' "$PWD/$1" ;; esac; }

read_arguments() {
  fps=25 hold=0 has_fps=''
  local names=()
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) echo "$USAGE"; exit 0 ;;
      --fps=*) fps=${1#*=} has_fps=1 ;;
      --hold=*) hold=${1#*=} ;;
      --fps) fps=${2-} has_fps=1; [ $# -lt 2 ] || shift ;;
      --hold) hold=${2-}; [ $# -lt 2 ] || shift ;;
      --) shift; names+=("$@"); break ;;
      -*)
        # A folder that exists, or a movie's name, may start with a dash.
        [ -d "./$1" ] || [[ $1 == *.* && $1 != --* ]] || misused "unknown option $1"
        names+=("$1")
        ;;
      *) names+=("$1") ;;
    esac
    shift
  done
  is_between "$fps" 0.01 1000 || misused "--fps $fps: use a number from 0.01 to 1000, such as 25 or 30000/1001"
  is_between "$hold" 0 3600 || misused "--hold $hold: use seconds from 0 to 3600, such as 2"
  case ${#names[@]} in
    1 | 2) folder=${names[0]} movie=${names[1]-SimFrost.mov} ;;
    *) misused "give one folder of frames, and at most one movie" ;;
  esac

  case $movie in
    *.[Mm][Oo][Vv]) container=mov ;;
    *.[Mm][Pp]4) container=mp4 ;;
    *.[Ww][Ee][Bb][Mm]) container=webm ;;
    *) misused "$movie: end the movie's name in .mov, .mp4 or .webm" ;;
  esac
}

# Sets `frames` to the folder's one sequence, in order. ffmpeg alone would stop quietly at a gap.
find_frames() {
  [ -d "$folder" ] || fail "$folder is not a folder; make frames with simfrost-render --out frames/"
  local path name number pattern='' first='' numbered=()
  for path in "$(absolute "$folder")"/*.[Pp][Nn][Gg]; do
    name=${path##*/}
    [[ $name =~ ^(.*[^0-9])?([0-9]{1,18})([^0-9]*)$ ]] || continue
    number=$((10#${BASH_REMATCH[2]}))
    : "${first:=$name}" "${pattern:=${BASH_REMATCH[1]}/${BASH_REMATCH[3]}}"
    if [ "$pattern" != "${BASH_REMATCH[1]}/${BASH_REMATCH[3]}" ] || [ -n "${numbered[number]-}" ]; then
      fail "$folder holds more than one sequence ($first and $name); move one out"
    fi
    numbered[number]=$path
  done
  [ -n "$first" ] || fail "$folder is empty of numbered PNGs, such as frame_000000.png"

  local expected=0
  for number in "${!numbered[@]}"; do
    # Other programs count from 1, but ours never does, so there its frame 0 has gone missing.
    [ "$expected$number" != 01 ] || [ "$pattern" = frame_/.png ] || expected=1
    [ "$number" -eq "$expected" ] || fail "$folder has a gap: frame $expected is missing; render it again"
    expected=$((expected + 1))
  done
  frames=("${numbered[@]}")
}

hex() { od -An -v -tx1 | tr -d ' \n'; }
each_frame() { printf '%s\0' "${frames[@]}" | xargs -0 "$@" 2>/dev/null || true; }

# Our frames have a text chunk with the keyword "Frame rate", a zero byte, and such as "15 fps".
read_rate() {
  local stored
  stored=$(tr '\000\n' '\n ' <"${frames[0]}" | sed -n '/tEXtFrame rate$/{n;s/ fps.*//p;}')
  ! is_between "$stored" 0.01 1000 || fps=$stored
}

# Sets `width`, `height` and `has_channel`. ffmpeg alone would stretch a frame of another size, and skip a bad one.
check_frames() {
  local path start size=''
  has_channel=''
  for path in "${frames[@]}"; do
    [[ -f $path && -r $path ]] || fail "cannot read $path"
    start=$(od -An -v -tx1 -N26 "$path")
    start=${start//[[:space:]]/}
    [ "${start:0:16}" = 89504e470d0a1a0a ] || fail "$path is not a PNG, or is cut off; render it again"
    [ "$(tail -c 8 "$path" | hex)" = 49454e44ae426082 ] || fail "$path is cut off; render it again"
    [ "${size:=${start:32:16}}" = "${start:32:16}" ] ||
      fail "$path is not the size of the first frame, ${width}x$height; render them all at one size"
    width=$((16#${size:0:8})) height=$((16#${size:8:8}))
    case ${start:50} in 04 | 06) has_channel=1 ;; esac
  done
}

# Other programs write an alpha channel even where every pixel is opaque, so the pixels decide. They
# are decoded only if some frame has such a channel, or may have a tRNS chunk.
is_transparent() {
  [ -n "$has_channel$(each_frame grep -l tRNS)" ] && [ -n "$(each_frame cat |
    ffmpeg -nostdin -v quiet -f image2pipe -i pipe:0 -vf format=rgba,alphaextract -f rawvideo - |
    tr -d '\377' | head -c 1 | hex)" ]
}

# Sets `alpha`, `codec`, `settings` and `pixels`, if this ffmpeg has the encoder.
choose_codec() {
  local alternative=.webm encoders
  alpha=''
  ! is_transparent || alpha=a
  case $container$alpha in
    mova) codec=prores_ks pixels=yuva444p10le settings=(-profile:v 4444 -vendor apl0 -movflags +faststart) ;;
    webm*) codec=libvpx-vp9 pixels=yuv${alpha}420p alternative=.mov settings=(-crf 24 -b:v 0 -cpu-used 4 -row-mt 1) ;;
    *) codec=libx264 pixels=yuv420p settings=(-preset fast -crf 16 -movflags +faststart) ;;
  esac
  [ "$container$alpha" != mp4a ] || fail 'the frames are transparent, and an .mp4 has no alpha; write a .mov or a .webm'

  encoders=$(ffmpeg -hide_banner -encoders </dev/null 2>&1) ||
    fail "asked for its encoders, ffmpeg failed: $(printf '%s\n' "$encoders" | tail -n 8)"
  [[ $encoders != *Encoders:* || $encoders == *" $codec "* ]] ||
    fail "this ffmpeg has no $codec; write a $alternative, or install an ffmpeg that has it"
}

clean_up() {
  trap '' INT TERM HUP
  if [ -n "$encoder" ]; then
    { kill -KILL -- "-$encoder" && wait "$encoder"; } 2>/dev/null || true
  fi
  [ -z "$stage" ] || rm -rf "$stage"
  local made=${target%/*}
  while [ "${#made}" -gt "${#existing}" ] && rmdir "$made" 2>/dev/null; do made=${made%/*}; done
}

# The movie is made beside the file it will replace, which a symbolic link may point to.
make_stage() {
  local link links=0
  target=$(absolute "$movie")
  while [ -L "$target" ]; do
    [ $((links += 1)) -le 40 ] || fail "cannot write $movie: too many symbolic links"
    link=$(readlink "$target")
    case $link in /*) target=$link ;; *) target=${target%/*}/$link ;; esac
  done
  if [[ -e $target && ! (-f $target && -w $target) ]]; then
    fail "cannot write $movie: it is read-only, or not a regular file"
  fi
  existing=${target%/*}
  while [ -n "$existing" ] && [ ! -e "$existing" ]; do existing=${existing%/*}; done

  stage='' encoder=''
  trap clean_up EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM
  mkdir -p "${target%/*}/" || fail "cannot write $movie"
  stage=$(mktemp -d "${target%/*}/.simfrost-XXXXXX") || fail "cannot write $movie"
}

# 4:2:0 needs even sides. Players shift the colours unless the matrix and the transfer are tagged.
filters() {
  local right=$((width % 2)) bottom=$((height % 2))
  case $pixels in
    yuva*) printf 'format=rgba,' ;;
    *) printf 'format=rgb24,' ;;
  esac
  [[ $((right + bottom)) -eq 0 || $pixels != *420* ]] ||
    printf 'pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,' $right $bottom $right $bottom
  printf 'scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area,'
  printf 'format=%s,' "$pixels"
  printf 'setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv,'
  printf 'tpad=stop_mode=clone:stop=%d' "$held"
}

# The frames go down a pipe, so that ffmpeg never reads a user's name as a pattern or a protocol.
pipe_frames() {
  each_frame cat |
    ffmpeg -nostdin -v error -xerror -err_detect crccheck+explode -progress "file:$stage/progress" \
      -f image2pipe -c:v png -framerate "$fps" -i pipe:0 \
      -vf "$(filters)" -c:v "$codec" "${settings[@]}" -fflags +bitexact -f "$container" -y "file:$stage/movie"
}

# ffmpeg reports twice a second, so one whose report stands still for long has hung.
await_encoder() {
  local idle=0 patience=$(((20 + width * height / 20000) * 10)) report last=''
  while kill -0 "$encoder" 2>/dev/null; do
    sleep 0.1
    report=$(frames_encoded)
    if [ "$report" = "$last" ]; then idle=$((idle + 1)); else idle=0 last=$report; fi
    [ $idle -lt $patience ] || fail "cannot write $movie: ffmpeg stopped reading the frames"
  done
  wait "$encoder"
}

frames_encoded() {
  { tail -n 40 "$stage/progress" 2>/dev/null || true; } | sed -n 's/^frame=//p' | tail -n 1
}

# On a full disk ffmpeg can write part of a movie and exit with 0, so the movie is read back.
frames_stored() {
  ffmpeg -nostdin -v error -i "file:$stage/movie" -c copy -f framecrc - 2>&1 |
    awk '/^0,/ { frames++; next } !/^#/ { damaged = 1 } END { if (!damaged) print frames }'
}

# A full disk has no room for ffmpeg's log either.
give_up() {
  head -c 65536 /dev/zero 2>/dev/null >"$stage/room" || fail "cannot write $movie: the disk is full"
  fail "cannot write $movie: $1: $(tail -n 8 "$stage/log")"
}

encode() {
  held=$(awk "BEGIN { printf \"%d\", $hold * $fps + 0.5 }")
  # Job control gives the pipeline a process group, so that all of it can be stopped at once.
  set -m
  pipe_frames </dev/null >/dev/null 2>"$stage/log" &
  encoder=$!
  set +m

  local wanted=$((${#frames[@]} + held))
  await_encoder || give_up 'ffmpeg failed'
  encoder=''
  [[ $(frames_encoded) == "$wanted" && -s $stage/movie ]] || give_up "ffmpeg did not encode all $wanted frames"
  [ "$(frames_stored)" = "$wanted" ] || give_up 'ffmpeg wrote only part of the movie'
  # An older movie's permissions are kept. GNU's and BSD's stat spell the question differently.
  if [ -f "$target" ]; then
    # Otherwise a power cut could lose both movies. BSD's sync takes no file.
    sync "$stage/movie" 2>/dev/null || sync
    chmod "$(stat -c %a "$target" 2>/dev/null || stat -f %Lp "$target")" "$stage/movie" || true
  fi
  mv -f "$stage/movie" "$target" || fail "cannot write $movie"
  say "$movie: $wanted frames at $fps fps"
}

read_arguments "$@"
command -v ffmpeg >/dev/null ||
  { echo 'error: ffmpeg is missing; run apt-get install ffmpeg or brew install ffmpeg' >&2; exit 1; }
find_frames
check_frames
[ -n "$has_fps" ] || read_rate
choose_codec
make_stage
encode
