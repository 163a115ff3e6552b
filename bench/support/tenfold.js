/** A row that times a side on ten times the input, against its own time on the usual one. */
export const tenfoldRow = (title, side, usual, tenfold = `${usual}10`) => ({
  title: `${title}, in ${tenfold}`,
  coppice: side(tenfold),
  peerName: usual,
  peer: side(usual),
  within: 10,
  runs: 3,
});
