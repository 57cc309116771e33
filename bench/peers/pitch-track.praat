# Prints the time and pitch of each frame, with Praat's standard settings. An unvoiced frame is --undefined--.
form Pitch
  sentence path
endform
Read from file: path$
To Pitch: 0.01, 75, 600
count = Get number of frames
for frame to count
  time = Get time from frame number: frame
  hertz = Get value in frame: frame, "Hertz"
  appendInfoLine: time, " ", hertz
endfor
