mod built_in;
mod dealing;
