#!/usr/bin/env bash
# Times simfrost-render beside its peers, checks that both did the same work, and prints ratios.
# The two sides take turns, and each time is the fastest of RUNS. Run it with nothing else running.
# PATTERNS names Golly's folder of them, if it is not Debian's.
# LIFEALG may name a `lifealgo` binary from github.com/rokicki/lifealg, built with -march=haswell.
set -euo pipefail
export LC_ALL=C

RUNS=${RUNS:-7}
PATTERNS=${PATTERNS:-/usr/share/golly/Patterns}
X264='-pix_fmt yuv420p -c:v libx264 -preset fast -crf 16'

fail() { echo "error: $*" >&2; exit 1; }
calculate() { awk "BEGIN { printf \"%.$1f\", $2 }"; }
row() { printf '| %s | %s | %s | %s | %s |\n' "$@"; }
table() { printf '\n| %s | SimFrost | Beside | Its figure | Ratio |\n| --- | --- | --- | --- | --- |\n' "$1"; }
render() { ./simfrost-render "$@" --quiet; }
same() { [[ -n $2 && $2 == "$3" ]] || fail "$1 did not do the same work: $2 against $3"; }
naming() { [[ $1 == auto ]] || echo ", \`--simd $1\`"; }

# The value of one number in the JSON on stdin.
field() { sed -n "s/.*\"$1\":\([0-9]*\).*/\1/p"; }

# How long one whole process takes.
seconds() {
  hyperfine --shell=none --style none --runs 1 --export-csv times.csv "$1" 2>hyperfine.log ||
    fail "$1: $(cat hyperfine.log)"
  awk -F, 'END { print $NF }' times.csv
}

# Whatever else the machine does can only slow a run down.
fastest() { sort -g "$1" | sed -n 1p; }

# race WORK COMMAND PEER FACTOR TIMER...
# TIMER prints the peer's seconds, and FACTOR scales them to the same work.
race() {
  local run ours theirs
  rm -f ours.log theirs.log
  for ((run = 0; run < RUNS; run++)); do
    seconds "$2" >>ours.log
    "${@:5}" >>theirs.log
  done
  ours=$(fastest ours.log) theirs="$(fastest theirs.log) * $4"
  row "$1" "$(calculate 3 "$ours") s" "$3" "$(calculate 3 "$theirs") s" "$(calculate 2 "$theirs / $ours")"
}

# A checksum of the last picture of a GIF.
last_picture() {
  ffmpeg -nostdin -v error -i "$1" -pix_fmt rgb24 -f framemd5 - | awk 'END { print $NF }'
}

# The peer would take minutes, so its time is scaled up from 2,000 ticks. Each costs it the same.
frost() {
  local run="--size 1920x1080 --vapor $1 --seed 1 --threads 1" ticks simd
  # shellcheck disable=SC2086 # The flags are words.
  {
    render $run --ticks 0 --out start.txt
    render $run --ticks 2000 --out ours.txt
    ticks=$(render $run --json | field ticks)
  }
  same 'a byte a cell' "$(./byte-frost start.txt 1 2000 | cksum)" "$(cksum <ours.txt)"
  for simd in "${@:2}"; do
    race "Frost, 1920×1080, $1%, all $ticks ticks$(naming "$simd")" \
      "./simfrost-render $run --simd $simd --json" \
      'a byte a cell' "$ticks / 2000" seconds './byte-frost start.txt 1 2000'
  done
}

threads() {
  local run='./simfrost-render --size 4096x4096 --vapor 20 --seed 1 --ticks 4000 --json -q'
  same 'two threads' "$($run --threads 2)" "$($run --threads 1)"
  race 'Frost, 4096×4096, 4,000 ticks, two threads' "$run --threads 2" \
    'half of two one-thread runs at once' 0.5 seconds "sh -c '$run --threads 1 & $run --threads 1; wait'"
}

# What a film of thin frost costs beside the simulation alone.
thin_frost() {
  local run='./simfrost-render --size 1920x1080 --vapor 5 --seed 1 -q'
  same 'the film' "$($run --hide-vapor --out ours.gif --json | field ticks)" "$($run --json --threads 1 | field ticks)"
  race 'Frost, 1920×1080, 5%, two threads' "$run --json --threads 2" 'one thread' 1 seconds "$run --json --threads 1"
  race "The same with \`--hide-vapor\` to a GIF" "$run --hide-vapor --out ours.gif" \
    "\`--json\` alone" 1 seconds "$run --json"
  race "That GIF with \`--max-size 200KB\`" "$run --hide-vapor --max-size 200KB --out ours.gif" \
    "\`--json\` alone" 1 seconds "$run --json"
}

# film_beside_ffmpeg WORK FLAGS SIZE FORMAT PEER ENCODING
# ffmpeg is handed the finished frames, raw, so it only encodes.
film_beside_ffmpeg() {
  local run="./simfrost-render $2 -q"
  $run --out frames/
  ffmpeg -nostdin -y -v error -i frames/frame_%06d.png -pix_fmt rgb24 -f rawvideo frames.rgb
  race "$1" "$run --out ours.$4" "$5" 1 \
    seconds "ffmpeg -nostdin -y -f rawvideo -pix_fmt rgb24 -s $3 -i frames.rgb $6 theirs.$4"
  same ffmpeg "$(frames_in "theirs.$4")" "$(frames_in "ours.$4")"
}

frames_in() { ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 "$1"; }

crystal() {
  film_beside_ffmpeg "A crystal, 1080p, 100 frames to \`.mp4\`" '--look crystal --seed 1 --resolution 1080p --duration 4 --hold 0' \
    1920x1080 mp4 'x264 alone' "$X264"
  film_beside_ffmpeg 'The default crystal GIF' '--look crystal --seed 1' \
    800x450 gif "ffmpeg's palette filters" '-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=none'
  sizes 'That GIF' "ffmpeg's palette filters"
  race 'The default snowflake GIF' './simfrost-render --snowflake --seed 1 -q --out ours.gif' \
    'the default crystal' 1 seconds './simfrost-render --look crystal --seed 1 -q --out ours.gif'
}

# footage NAME SIZE
footage() {
  # shellcheck disable=SC2086 # The flags are words.
  ffmpeg -nostdin -y -v error -f lavfi -i "testsrc2=s=$2:d=4" $X264 clip.mp4
  race "Glass over 100 frames of $1 footage" './simfrost-render --backdrop clip.mp4 --seed 1 -q --out ours.mp4' \
    'encoding the result again' 1 seconds "ffmpeg -nostdin -y -i ours.mp4 $X264 theirs.mp4"
  same ffmpeg "$(frames_in clip.mp4)" "$(frames_in theirs.mp4)"
}

chill() {
  ffmpeg -nostdin -y -v error -f lavfi -i testsrc2=s=1920x1080 -frames:v 1 scene.png
  film_beside_ffmpeg "Glass with \`--chill\`, 1080p, 100 frames" '--backdrop scene.png --chill 100 --seed 1 --duration 4 --hold 0' \
    1920x1080 mp4 'x264 alone' "$X264"
}

glass() {
  local still='./simfrost-render --resolution 4k --seed 1 -q --out ours.png --look'
  film_beside_ffmpeg "Glass, 1080p, 100 frames to \`.mp4\`" '--look glass --seed 1 --resolution 1080p --duration 4 --hold 0' \
    1920x1080 mp4 'x264 alone' "$X264"
  race 'Glass, a 4K still' "$still glass" 'a crystal' 1 seconds "$still crystal"
  footage 4K 3840x2160
  footage 1080p 1920x1080

  local thaw='--look glass --seed 1 --ice edges --duration 2 --hold 0 --melt 2'
  film_beside_ffmpeg 'Glass, 1080p, 100 frames of which half thaw' "$thaw --resolution 1080p" 1920x1080 mp4 'x264 alone' "$X264"
  thaw="./simfrost-render $thaw -q --out ours.mp4"
  race 'The same over footage' "$thaw --backdrop clip.mp4" \
    'encoding the result again' 1 seconds "ffmpeg -nostdin -y -i ours.mp4 $X264 theirs.mp4"
  race 'The same with no footage, and a clear oval and word' "$thaw --resolution 1080p --clear 5,5,20,30 --clear-text Hello" \
    'without them' 1 seconds "$thaw --resolution 1080p"
}

default_film() {
  local run='./simfrost-render --seed 1 --out ours.gif'
  race 'The default film, all threads' "$run" \
    'one thread' 1 seconds './simfrost-render --seed 1 --threads 1 --out one.gif'
  same 'one thread' "$(cksum <one.gif)" "$(cksum <ours.gif)"
  race 'The default film, all threads' "$run" \
    "\`gifsicle -O3\` on the finished file" 1 seconds 'gifsicle -O3 ours.gif -o theirs.gif'
  same gifsicle "$(last_picture theirs.gif)" "$(last_picture ours.gif)"
  sizes 'The default film' "\`gifsicle -O3\`"
  $run --hide-vapor --quiet
  gifsicle -O3 ours.gif -o theirs.gif
  sizes "The same with \`--hide-vapor\`" "\`gifsicle -O3\`"
}

# Each starts with no files, so that the list has nothing to pass over.
batches() {
  local seed still='./simfrost-render --look glass --resolution 1080p --ice edges --until 50% -q --out ours.png'
  for ((seed = 0; seed < 30; seed++)); do echo "--seed $seed --size 160x90 --out list/$seed.gif"; done >films.txt
  race "Thirty small films by \`batch\`" "sh -c 'rm -rf list; ./simfrost-render batch films.txt -q'" \
    "\`xargs -P2\`" 1 seconds "sh -c 'rm -rf list; xargs -P2 -L1 ./simfrost-render -q <films.txt'"
  same xargs 30 "$(render batch films.txt --check | grep -c ^same)"
  race 'A sheet of twelve glass seeds' "$still --vary seed=1..12" 'twelve 1080p stills' 12 seconds "$still --seed 1"
}

sizes() {
  local ours theirs
  ours=$(wc -c <ours.gif) theirs=$(wc -c <theirs.gif)
  row "$1, size" "$((ours / 1000)) KB" "$2" "$((theirs / 1000)) KB" "$(calculate 2 "$theirs / $ours")"
}

# life_beside_bgolly WORK PATTERN TICKS ALGORITHM SIMD
life_beside_bgolly() {
  local run="./simfrost-render life --pattern $2 --ticks $3 --threads 1 --simd $5 --json -q"
  local peer="bgolly -a $4 -M 2000 -m $3 -i $3"
  same bgolly "$($peer "$2" | awk 'END { gsub(",", ""); print $NF }')" "$($run | field population)"
  race "Life, $1, $3 ticks$(naming "$5")" "$run" "Golly's $4" 1 seconds "$peer -q -q $2"
}

# flat_life FLAT SQUARE SIMD, where the two have as many cells.
flat_life() {
  local run="./simfrost-render life --seed 1 --ticks 128 --threads 1 --simd $3 --json --size"
  race "Life, ${1/x/×} soup, 128 ticks$(naming "$3")" "$run $1" "${2/x/×}" 1 seconds "$run $2"
}

# Golly's HashLife is fast only in steps of a power of two.
hashlife() {
  local run name
  for run in HashLife/metapixel-galaxy.mc.gz:20 HashLife/catacryst.mc:21 HashLife/metacatacryst.mc:30 \
    HashLife/gotts-dots.mc:30 HashLife/unlimited-novelty.mc:16 Life/Signal-Circuitry/Turing-Machine-3-state.rle:20; do
    name=${run##*/}
    life_beside_bgolly "${name%%.*}" "$PATTERNS/${run%:*}" $((1 << ${run#*:})) HashLife auto
  done
}

# What a picture costs beside the work that it cannot do without.
needless_waits() {
  local run="./simfrost-render life -q --pattern $PATTERNS/HashLife/demonoid-c512-hashlife-friendly.mc.gz --ticks"
  race 'A still of the Demonoid at tick 4,096' "$run 4096 --out ours.png" \
    'running it and drawing it once' 1 seconds "sh -c '$run 4096 --json; $run 0 --out ours.png'"
  render life --size 1000 --seed 1 --edges open --ticks 0 --out open.rle
  run='./simfrost-render life -q --pattern open.rle --ticks 30 --out ours.gif --view'
  race "A 1000×1000 soup with \`--view action\`" "$run action" "\`--view fit\`" 1 seconds "$run fit"
  run='./simfrost-render --look glass --seed 1 -q --out ours.gif'
  race "A glass GIF with \`--max-size 1MB\`" "$run --max-size 1MB" 'making it' 1 seconds "$run"
}

zoom() {
  film_beside_ffmpeg "A zoom on a breeder, 1080p, 100 frames to \`.mp4\`" \
    "life --pattern $PATTERNS/Life/Breeders/breeder.lif --ticks 1000000 --accelerate --view fit --resolution 1080p --duration 4 --fps 25" \
    1920x1080 mp4 'x264 alone' "$X264"
}

# One word of lifealg's last line: the 4th is the population, and the 6th its seconds.
lifealg() { "$LIFEALG" -w 4096 -h 4096 -m 1000 -i 1000 "${@:2}" avx23 | awk "END { print \$$1 }"; }

# lifealg has its own idea of an edge, so the answers are compared on a soup that never meets one.
# Its time leaves out making the soup, and ours includes that.
life_beside_lifealg() {
  same lifealg "$(lifealg 4 -f soup.rle)" \
    "$(render life --pattern soup.rle --size 4096 --ticks 1000 --json | field population)"
  race "Life, 4096×4096 soup, 1000 ticks$(naming "$1")" \
    "./simfrost-render life --size 4096 --seed 1 --ticks 1000 --threads 1 --simd $1 --json" \
    "lifealg's \`avx23\`" 1 lifealg 6 -r
}

life_beside_ffmpeg() {
  local run='./simfrost-render life --size 640x480 --edges wrap --seed 1 -q'
  $run --ticks 0 --out start.txt
  tr - ' ' <start.txt >spaced.txt
  race 'Life, 640×480, 250 frames to a GIF' "$run --ticks 249 --theme classic --scale 1 --out ours.gif" \
    "ffmpeg's \`life\`" 1 seconds 'ffmpeg -nostdin -y -f lavfi -i life=f=spaced.txt -frames:v 250 theirs.gif'
  same ffmpeg "$(last_picture theirs.gif)" "$(last_picture ours.gif)"
  sizes 'That GIF' "ffmpeg's \`life\`"
}

memory() {
  local film='--size 640x480 --vapor 5 --every 1 --out ours.gif' glass='--look glass --out' flags
  printf '\n| Flags | Peak memory |\n| --- | --- |\n'
  for flags in "$film --ticks 200" "$film --ticks 2000" '--size 16384x16384 --ticks 100 --json' \
    "$glass ours.gif --duration 4" "$glass ours.gif --duration 40" "$glass ours.png --resolution 4961x7016" \
    '--look crystal --out ours.png --resolution 4961x7016'; do
    # shellcheck disable=SC2086 # The flags are words.
    env time -f %M -o peak ./simfrost-render --seed 1 --quiet $flags >/dev/null
    echo "| \`$flags\` | $(($(cat peak) / 1024)) MiB |"
  done
}

for tool in hyperfine bgolly ffmpeg gifsicle time; do
  type -P "$tool" >/dev/null ||
    fail "$tool is missing; run apt-get install hyperfine golly ffmpeg gifsicle time"
done
[ -z "${LIFEALG-}" ] || LIFEALG=$(realpath -e "$LIFEALG")

cd "$(dirname "$0")/.."
cargo build --quiet --locked --release --bins --examples
built=$(realpath "${CARGO_TARGET_DIR:-target}/release")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$built/simfrost-render" "$built/examples/byte-frost" .
render life --size 2048 --seed 1 --ticks 0 --out bounded.rle
sed 's/:P2048,2048//' bounded.rle >soup.rle
sed 's,B3/S23,B3/S2-i34q,' soup.rle >tlife.rle
sed 's,B3/S23,B2-a/S12,' soup.rle >friends.rle
sed 's,B3/S23,B3-j/S23,' soup.rle >settling.rle

levels=(auto)
if render --simd avx2 --ticks 0 --json >/dev/null 2>&1; then levels+=(avx2); fi

table 'The engines, on one thread'
frost 15 "${levels[@]}" baseline
frost 5 "${levels[@]}"
for simd in "${levels[@]}"; do
  if [ -n "${LIFEALG-}" ]; then life_beside_lifealg "$simd"; else echo 'LIFEALG is unset: skipped' >&2; fi
  life_beside_bgolly '2048×2048 soup' soup.rle 1000 QuickLife "$simd"
  life_beside_bgolly 'that soup under B3/S2-i34q' tlife.rle 1000 QuickLife "$simd"
  life_beside_bgolly 'that soup under B2-a/S12' friends.rle 1000 QuickLife "$simd"
  life_beside_bgolly 'that soup under B3-j/S23' settling.rle 1000 QuickLife "$simd"
done
flat_life 1000000x40 6324x6324 "${levels[-1]}"
flat_life 4194304x1 2048x2048 "${levels[-1]}"
hashlife

table 'Threads and films'
threads
thin_frost
default_film
batches
crystal
glass
chill
zoom
needless_waits
life_beside_ffmpeg
memory
