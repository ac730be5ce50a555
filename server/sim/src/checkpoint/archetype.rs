//! Stores the entities of one archetype as a column for each component.

pub(super) type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// A component added after a release is declared as `name: Type = value`. Every entity in an older
/// checkpoint is then given that value.
macro_rules! archetype {
    (struct $Name:ident {
        $($(#[$attribute:meta])* $column:ident: $Component:ty $(= $initial:expr)?,)*
    }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        struct $Name {$(
            $(#[$attribute])*
            $(#[serde(default)] #[doc = stringify!($initial)])?
            $column: Vec<$Component>,
        )*}

        impl $Name {
            fn copy_of(world: &legion::World) -> Self {
                use legion::IntoQuery;
                Self {$($column: crate::schedule::columns!(<&$Component>::query(), world).to_vec(),)*}
            }

            /// The jobs that make it a copy again. A column that has grown gets `room` rows.
            #[allow(dead_code, reason = "a test's archetype is copied only once")]
            fn refill<'a>(
                &'a mut self,
                world: &'a legion::World,
                room: usize,
            ) -> Vec<crate::checkpoint::archetype::Job<'a>> {
                use legion::IntoQuery;
                vec![$({
                    let (to, from): (_, &[$Component]) =
                        (&mut self.$column, crate::schedule::columns!(<&$Component>::query(), world));
                    Box::new(move || {
                        if to.capacity() < from.len() {
                            *to = Vec::with_capacity(room);
                        }
                        from.clone_into(to);
                    })
                },)*]
            }

            fn rows(&self) -> usize {
                0_usize $(.max(self.$column.len()))*
            }

            fn fill_new_columns(&mut self) {
                $($(if self.$column.is_empty() {
                    self.$column = vec![$initial; self.rows()];
                })?)*
            }

            fn has_rows(&self, rows: usize) -> bool {
                $(self.$column.len() == rows)&&*
            }

            fn spawn(self, world: &mut legion::World) {
                let rows = self.rows();
                $(let mut $column = self.$column.into_iter();)*
                world.extend((0..rows).map(|_| ($($column.next().expect("`has_rows` held"),)*)));
            }

            fn hash(&self, hasher: &mut crate::checkpoint::hasher::Hasher) {
                $(hasher.add(&self.$column);)*
            }
        }
    };
}

pub(super) use archetype;

#[cfg(test)]
mod tests {
    use legion::World;
    use myriad_schema::{decode, encode};
    use serde::Serialize;

    use crate::checkpoint::hasher::Hasher;

    #[derive(Serialize)]
    struct Then {
        hulls: Vec<u32>,
        paints: Vec<char>,
    }

    archetype! {
        struct Now {
            shields: u16 = 100,
            #[serde(alias = "hulls")]
            healths: u32,
        }
    }

    #[test]
    fn older_ships_gain_a_new_component_and_lose_a_removed_one() {
        let saved = encode(&Then { hulls: vec![7, 8], paints: vec!['r', 'g'] });
        let (mut ships, mut world) = (decode::<Now>(&saved).unwrap(), World::default());
        ships.fill_new_columns();
        assert!(ships.has_rows(2));
        ships.spawn(&mut world);

        let ships = Now::copy_of(&world);
        assert_eq!((ships.shields, ships.healths), (vec![100, 100], vec![7, 8]));
    }

    #[test]
    fn a_new_component_is_saved_and_hashed_like_the_others() {
        let hash = |ships: &Now| {
            let mut hasher = Hasher::default();
            ships.hash(&mut hasher);
            hasher.0
        };
        let [hit, whole] = [3, 100].map(|shield| Now { shields: vec![shield], healths: vec![7] });
        let mut restored: Now = decode(&encode(&hit)).unwrap();
        restored.fill_new_columns();
        assert_eq!(hash(&restored), hash(&hit));
        assert_ne!(hash(&restored), hash(&whole));
    }
}
