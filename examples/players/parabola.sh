#!/bin/sh
# The whole protocol that a simple player needs, for either side. She plays along y = x^2.
#   mblab play -k 5 --maker parabola --player 'parabola=sh parabola.sh'
while read -r word rest; do
  case $word in
    mblab) echo ready ;;
    begin) x=1; echo ready ;;
    point) x=$((x + 1)) ;;
    move) echo "point $x $((x * x))" ;;
  esac
done
