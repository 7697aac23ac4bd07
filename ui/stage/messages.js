// Written by tools/generate.py from playground/messages.py. Edit that, and run `make generate`.
export const END = 1000000;
export const EXACT = 1000001;
export const TICKS = 300;
export const PLAYBACK_SECONDS = 5;
export const SMALLEST_POINT = 0.4;
export const NO_LESSON = "none";
export const SCENE_FORMAT = "boundary-lab scene";
