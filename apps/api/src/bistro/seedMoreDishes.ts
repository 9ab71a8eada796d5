import type { Writer } from '../database/openDatabase.js'

/** They have no emoji, since the pages draw each dish. */
export const seedMoreDishes = (tx: Writer) =>
  tx.script(`
    INSERT OR IGNORE INTO bistro_products VALUES
      ('mussels', 'Steamed mussels', 'Seafood from Killary, cider, parsley', 'starters', NULL, '', 1200, 0),
      ('terrine', 'Country terrine', 'Pork, pistachios, gherkins, toast', 'starters', NULL, '', 1050, 0),
      ('duck', 'Duck confit', 'Crisp leg, green lentils, carrots', 'mains', NULL, '', 2250, 0),
      ('tarte-tatin', 'Tarte Tatin', 'Caramel apples, puff pastry, cream', 'desserts', 'vegetarian', '', 800, 0),
      ('house-red', 'House red', 'A bottle of Gamay wine from the Loire', 'drinks', NULL, '', 2200, 0);
  `)
