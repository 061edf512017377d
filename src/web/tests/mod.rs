mod connections;
mod contrast;
