image: m.pgm
mode: trinary
resolution: 0.05
negate: 0
occupied_thresh: 0.65
free_thresh: 0.25
