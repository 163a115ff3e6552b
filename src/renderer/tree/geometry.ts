export const ROW_HEIGHT = 26;
const LANE_WIDTH = 16;

export function laneX(lane: number): number {
  return 18 + lane * LANE_WIDTH;
}
