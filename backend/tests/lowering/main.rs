//! Selection and lowering: what is chosen, what is printed, and what the code does when it runs.

mod command_line;
mod execution;
mod selection;
mod syntax;
mod wave;
