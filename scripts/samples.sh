#!/usr/bin/env bash
# Remakes samples/ from its list. With --check it changes nothing, and fails if a byte differs.
# Either way it also makes the quiz's movie and decodes it, but does not keep it: a movie's bytes
# depend on the build of ffmpeg.
set -euo pipefail
export LC_ALL=C

fail() { echo "error: $*" >&2; exit 1; }
render() { cargo run --quiet --locked --release -- "$@"; }

cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

render batch samples/films.txt "$@"
[ "$(cat samples/*.* | wc -c)" -lt 12000000 ] || fail 'samples/ has grown past 12 MB'

# Every frame of the movie must be there, and its brightness close to that of its PNG.
render --theme classic --vapor 30 --seed 117 --out "$work/frames/" --quiet
scripts/mkmovie.sh "$work/frames" "$work/SimFrost.mov"
cd "$work"
ffmpeg -nostdin -v error -i SimFrost.mov -framerate 25 -i frames/frame_%06d.png -f null - \
  -lavfi '[1]format=rgb24,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p[pngs];
          [0][pngs]psnr=stats_file=psnr.log:shortest=1'
sed 's/.*psnr_y:\([^ ]*\).*/\1/' psnr.log |
  awk '$1 == "inf" || $1 > 30 { good++ } END { exit !(NR == 200 && good == 200) }' ||
  fail 'the quiz movie does not decode to its 200 frames'
