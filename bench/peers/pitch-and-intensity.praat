# Prints the seconds that pitch and intensity take, without starting Praat or reading the file.
form Pitch and intensity
  sentence path
endform
sound = Read from file: path$
stopwatch
To Pitch: 0.01, 75, 600
selectObject: sound
To Intensity: 100, 0.01, "yes"
writeInfoLine: stopwatch
