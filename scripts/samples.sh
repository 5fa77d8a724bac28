#!/usr/bin/env bash
# Remakes every picture in samples/ from fixed seeds. With --check it changes nothing, and fails if
# a byte differs. Either way it also makes the quiz's movie and decodes it, but does not keep it:
# a movie's bytes depend on the build of ffmpeg.
set -euo pipefail
export LC_ALL=C

fail() { echo "error: $*" >&2; exit 1; }
render() { cargo run --quiet --locked --release -- "$@" --quiet; }

make_samples() {
  local to=$work/samples
  mkdir "$to"
  cp -R samples/art samples/patterns "$to"
  render --look crystal --seed 117 --out "$to/crystal.gif"
  render --look glass --backdrop samples/art/lantern.svg --ice edges --clear 34,14,32,70 --duration 3 --hold 1 --melt 2 --loop --resolution 640x360 --seed 4 --out "$to/glass.gif"
  render --look glass --ice-text Winter --until 55% --delay 0 --duration 3 --resolution 480x270 --seed 1 --out "$to/winter.gif"
  render --look crystal --ice-image samples/art/logo.svg --until 50% --seed 1 --out "$to/logo.png"
  render --look crystal --theme paper --vapor 14 --until edge --resolution 720x720 --seed 1 --out "$to/fern.png"
  render --seed 117 --out "$to/frost.gif"
  render life --pattern samples/patterns/gliders.mc --view -1360,1361,36 --view fit --ticks 30 --duration 6 --hold 1 --resolution 640x360 --theme aurora --out "$to/zoom.gif"
  render life --pattern gun --loop --out "$to/gun.gif"
  render life --pattern lwss --theme ember --fps 8 --out "$to/spaceship.gif"
  render life --pattern pulsar --theme aurora --fps 4 --out "$to/pulsar.gif"
}

# Every frame of the movie must be there, and its brightness close to that of its PNG.
check_quiz_movie() {
  render --theme classic --vapor 30 --seed 117 --out "$work/frames/"
  scripts/mkmovie.sh "$work/frames" "$work/SimFrost.mov"
  (
    cd "$work"
    ffmpeg -nostdin -v error -i SimFrost.mov -framerate 25 -i frames/frame_%06d.png -f null - \
      -lavfi '[1]format=rgb24,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p[pngs];
              [0][pngs]psnr=stats_file=psnr.log:shortest=1'
  )
  sed 's/.*psnr_y:\([^ ]*\).*/\1/' "$work/psnr.log" |
    awk '$1 == "inf" || $1 > 30 { good++ } END { exit !(NR == 200 && good == 200) }' ||
    fail 'the quiz movie does not decode to its 200 frames'
}

case $* in
  '' | --check) ;;
  *) echo 'usage: samples.sh [--check]' >&2; exit 2 ;;
esac
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make_samples
if [ $# -eq 0 ]; then
  cp -R "$work/samples/." samples
else
  diff -rq "$work/samples" samples || fail 'samples/ is out of date; run scripts/samples.sh'
fi
[ "$(cat samples/*.* | wc -c)" -lt 12000000 ] || fail 'samples/ has grown past 12 MB'
check_quiz_movie
