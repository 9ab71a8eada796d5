/** A form with each kind of control, as plain markup. */
export const EVERY_CONTROL = `
  <label>Name <input name="name" required minlength="2" maxlength="9" pattern="[A-Za-z]+"></label>
  <input name="email" type="email" aria-description="Where to write">
  <label>Ignored <input name="site" type="url" toolparamdescription="Home page"></label>
  <input name="phone" type="tel"><input name="query" type="search">
  <label>Guests <input name="guests" type="number" min="1" max="8"></label>
  <input name="tip" type="number" step="0.01"><input name="weight" type="number" step="any">
  <input name="half" type="number" min="0.5" step="1"><input name="heat" type="range">
  <label>Day <input name="day" type="date" min="2030-01-01"></label>
  <input name="time" type="time" step="900"><input name="until" type="datetime-local">
  <input name="month" type="month"><input name="week" type="week"><input name="tint" type="color">
  <label>Note <textarea name="note" maxlength="20">As usual</textarea></label>
  <label>Room <select name="room" required>
    <option value="">Choose</option><option value="bar">The bar</option>
    <option value="roof" disabled>The roof</option><optgroup label="Out"><option>yard</option></optgroup>
  </select></label>
  <select name="sides" multiple><option value="1">Rice</option><option value="2">Peas</option></select>
  <label><input type="checkbox" name="terms" value="yes" required> I agree</label>
  <fieldset toolparamdescription="Diets">
    <label><input type="checkbox" name="diets" value="vegan"> Vegan</label>
    <label><input type="checkbox" name="diets" value="halal"> Halal</label>
  </fieldset>
  <fieldset><legend>Seat</legend>
    <label><input type="radio" name="seat" value="in"> Inside</label>
    <label><input type="radio" name="seat" value="out"> Outside</label>
  </fieldset>
  <input type="hidden" name="token" value="hidden-secret">
  <input type="password" name="pin" value="password-secret" autocomplete="off">
  <input name="trap" hidden><div aria-hidden="true"><input name="shadow"></div>
  <input name="locked" value="x" readonly><input name="off" value="x" disabled>
  <fieldset disabled><input name="fenced"></fieldset><input type="file" name="photo">
  <button>Book</button>`

export const REQUIRED = { name: 'Ada', room: 'bar', terms: true }

export const EVERY_VALUE = {
  ...REQUIRED,
  email: 'ada@example.com',
  site: 'https://example.com/',
  phone: '+44 20',
  query: 'soup',
  guests: 4,
  tip: 0.07,
  weight: 1.234,
  half: 1.5,
  heat: 70,
  day: '2030-02-28',
  time: '19:15',
  until: '2030-02-28T22:00',
  month: '2030-02',
  week: '2030-W09',
  tint: '#ff8800',
  note: 'Two\nlines',
  sides: ['1', '2'],
  diets: ['vegan', 'halal'],
  seat: 'out',
}

/** For the forms that are written in a framework's own way. */
export const BOOKING = {
  name: 'Ada',
  guests: 4,
  note: 'Hi',
  room: 'yard',
  sides: ['rice', 'peas'],
  terms: true,
  diets: ['vegan', 'halal'],
  seat: 'out',
}

export const BLANK = {
  name: '',
  guests: '',
  note: '',
  room: 'bar',
  sides: [],
  terms: false,
  diets: [],
  seat: 'in',
}
