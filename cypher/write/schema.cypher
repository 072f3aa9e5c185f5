// Uniqueness constraints, which also index what look-ups start from, and an index of the words that can be neighbours.
CREATE CONSTRAINT kgcomp_store IF NOT EXISTS FOR (n:Store) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT kgcomp_corpus IF NOT EXISTS FOR (n:Corpus) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kgcomp_sentence IF NOT EXISTS FOR (n:Sentence) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT kgcomp_word IF NOT EXISTS FOR (n:Word) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT kgcomp_form IF NOT EXISTS FOR (n:Form) REQUIRE n.text IS UNIQUE;
CREATE CONSTRAINT kgcomp_relation IF NOT EXISTS FOR (n:Relation) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kgcomp_pattern IF NOT EXISTS FOR (n:Pattern) REQUIRE n.signature IS UNIQUE;
CREATE CONSTRAINT kgcomp_role IF NOT EXISTS FOR (n:RoleMap) REQUIRE (n.model, n.role) IS UNIQUE;
CREATE INDEX kgcomp_pool IF NOT EXISTS FOR (n:Lymphocyte) ON (n.pool);
