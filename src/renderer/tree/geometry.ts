export const ROW_HEIGHT = 26;
const LANE_WIDTH = 14;

export function laneX(lane: number): number {
  return 18 + lane * LANE_WIDTH;
}
