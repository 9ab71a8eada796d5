import type { Writer } from '../database/openDatabase.js'

export const seedBistro = (tx: Writer) =>
  tx.script(`
    INSERT INTO bistro_products VALUES
      ('onion-soup', 'French onion soup', 'Slow-cooked onions, beef broth, Gruyère toast', 'starters', NULL, '🍲', 850, 0),
      ('beet-salad', 'Beetroot salad', 'Goat cheese, walnuts, bitter leaves', 'starters', 'vegetarian', '🥗', 900, 0),
      ('bread', 'Bread and olives', 'Warm baguette, tapenade, olive oil', 'starters', 'vegan', '🥖', 550, 0),
      ('oysters', 'Six oysters', 'Seafood from Carlingford, shallot vinegar', 'starters', NULL, '🦪', 1600, 1),
      ('steak-frites', 'Steak frites', 'Beef bavette, pepper sauce, thin fries', 'mains', NULL, '🥩', 2400, 0),
      ('chicken', 'Roast chicken', 'Tarragon, garlic, crushed potatoes', 'mains', NULL, '🍗', 1950, 0),
      ('hake', 'Pan-fried hake', 'Fish of the day, capers, brown butter', 'mains', NULL, '🐟', 2100, 0),
      ('risotto', 'Mushroom risotto', 'Ceps, thyme, aged cheese', 'mains', 'vegetarian', '🍄', 1700, 0),
      ('ratatouille', 'Ratatouille', 'Aubergine, tomato, basil, white beans', 'mains', 'vegan', '🍆', 1500, 0),
      ('creme-brulee', 'Crème brûlée', 'Vanilla custard under burnt sugar', 'desserts', 'vegetarian', '🍮', 750, 0),
      ('mousse', 'Chocolate mousse', 'Dark chocolate, sea salt, cream', 'desserts', 'vegetarian', '🍫', 700, 0),
      ('lemonade', 'House lemonade', 'Pressed lemons, mint, soda', 'drinks', 'vegan', '🍋', 400, 0),
      ('coffee', 'Filter coffee', 'Roasted two streets away', 'drinks', 'vegan', '☕', 320, 0);

    INSERT INTO bistro_tables (seats) VALUES (2), (2), (4), (4), (6), (8);
  `)
