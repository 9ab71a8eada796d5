/** The bistro and its street are made up. */
export const place = {
  name: 'Bistro Lumen',
  address: '14 Lantern Lane, Dublin 8',
  hours: 'Every day, 11:00–23:00',
}
