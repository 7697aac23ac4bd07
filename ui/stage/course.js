// Places in the course. A place is { lesson, beat }; free play is the lesson "none".

export const NO_LESSON = "none";
export const FREE_PLAY = { lesson: NO_LESSON, beat: 1 };

export const nameOf = ({ lesson, beat }) => `${lesson} ${beat}`;

/** Does this ask go to another lesson or beat? */
export const isTurn = ({ change = {} }) => "lesson" in change || "beat" in change;

/** The place `by` beats away, across lessons, or undefined. `course` lists [lesson, beats]. */
export function turned(course, from, by) {
  const places = course.flatMap(([lesson, beats]) =>
    Array.from({ length: beats }, (_, index) => ({ lesson, beat: index + 1 })),
  );
  const here = places.findIndex((place) => nameOf(place) === nameOf(from));
  return here < 0 ? undefined : places[here + by];
}
