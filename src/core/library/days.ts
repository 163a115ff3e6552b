/** A day of the calendar, as `2026-06-01`. It belongs to no time zone, and sorts as text. */
export type Day = string;

/** Both days count. */
export interface Days {
  from: Day;
  to: Day;
}

export type Unit = 'day' | 'week' | 'month';

const DAY_MS = 86_400_000;
/** Every time zone's midnight falls on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;
const LAST_TIME = Date.UTC(9999, 0);

const dayOfUtc = (time: number): Day => new Date(time).toISOString().slice(0, 10);

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && dayOfUtc(Date.parse(text)) === text;
}

/** Tells the day of a time in a zone, or else in the local one. */
export function calendarOf(timeZone?: string): (time: number) => Day {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  const known = new Map<number, Day>();
  return (time) => {
    const quarter = Math.floor(Math.min(Math.max(time, 0), LAST_TIME) / QUARTER_MS);
    let day = known.get(quarter);
    if (!day) {
      const [month, date, year] = format.format(quarter * QUARTER_MS).split('/');
      day = `${year}-${month}-${date}`;
      known.set(quarter, day);
    }
    return day;
  };
}

export function addDays(day: Day, count: number): Day {
  return dayOfUtc(Date.parse(day) + count * DAY_MS);
}

export function countDays({ from, to }: Days): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

export function holdsDay({ from, to }: Days, day: Day): boolean {
  return from <= day && day <= to;
}

/** The day, week or month that holds a day. A week starts on Monday. */
export function unitAround(day: Day, unit: Unit): Days {
  if (unit === 'day') return { from: day, to: day };
  if (unit === 'week') {
    const from = addDays(day, -((new Date(day).getUTCDay() + 6) % 7));
    return { from, to: addDays(from, 6) };
  }
  const from = `${day.slice(0, 8)}01`;
  return { from, to: addDays(`${addDays(from, 31).slice(0, 8)}01`, -1) };
}

/** The days just before or after: the next month for a month, and otherwise as many days. */
export function neighbourOf(days: Days, step: 1 | -1): Days {
  const month = unitAround(days.from, 'month');
  if (month.from === days.from && month.to === days.to) {
    return unitAround(addDays(step > 0 ? days.to : days.from, step), 'month');
  }
  const distance = step * countDays(days);
  return { from: addDays(days.from, distance), to: addDays(days.to, distance) };
}

/** Cuts days into units. The first and the last may be short. */
export function splitDays({ from, to }: Days, unit: Unit): Days[] {
  const parts: Days[] = [];
  for (let start = from; ; start = addDays(parts[parts.length - 1].to, 1)) {
    const end = unitAround(start, unit).to;
    parts.push({ from: start, to: end < to ? end : to });
    if (end >= to) return parts;
  }
}
