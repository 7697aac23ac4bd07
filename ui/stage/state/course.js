// Places in the course. A place is a lesson and a beat; free play is the lesson NO_LESSON.

/** @import { Action, Place } from "../types.js" */
import { NO_LESSON } from "../messages.js";

/** @type {Place} */
export const FREE_PLAY = { lesson: NO_LESSON, beat: 1 };

/** @param {Partial<Place>} place */
export const nameOf = ({ lesson, beat }) => `${lesson} ${beat}`;

/** Does this action go to another lesson or beat? @param {Action} action */
export const navigates = ({ change = {} }) => "lesson" in change || "beat" in change;

/**
 * The place `by` beats away, across lessons.
 * @param {[string, number][]} course each lesson's name and number of beats
 * @param {Place} from @param {number} by
 * @returns {Place | undefined}
 */
export function placeAfter(course, from, by) {
  const places = course.flatMap(([lesson, beats]) =>
    Array.from({ length: beats }, (_, index) => ({ lesson, beat: index + 1 })),
  );
  const here = places.findIndex((place) => nameOf(place) === nameOf(from));
  return here < 0 ? undefined : places[here + by];
}
